import contextlib
import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil

import microplanet

TASK = "microplanet/FindWater-v1"
TASKS = [task for task in microplanet.list_tasks() if not task.endswith("-v0")]
SINGLE_BODY_TASKS = [task for task in TASKS if task != "Commons-v1"]
ROOT = Path(__file__).parents[3]
SHIPPED_MAP = ROOT / "sim/rpg-maker/shipped/Map001.json"
FIXTURES = ROOT / "test/bridge/fixtures"
AWKWARD_TASKS = FIXTURES / "awkward-tasks.mjs"
# What the actions do in the tasks of that file.
WIN, LOSE, STALL, THROW = 1, 2, 10, 11


@contextlib.contextmanager
def shared_server(*flags, attached=True):
    """Yields what `serve --json` prints."""
    command = [sys.executable, "-m", "microplanet", "serve", "--json", *flags, *(["--attached"] if attached else [])]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline())
        finally:
            if not attached:
                process.terminate()


def ask_node(fixture, request):
    """What a script of the fixtures prints, given a request. Both are JSON."""
    return json.loads(subprocess.check_output(["node", FIXTURES / fixture, json.dumps(request, default=str)]))


def assert_same(got, wanted, path=()):
    """Equal in value, type, shape and dtype, at every depth."""
    assert type(got) is type(wanted), path
    if isinstance(got, dict):
        assert got.keys() == wanted.keys(), path
        for key in got:
            assert_same(got[key], wanted[key], (*path, key))
    elif isinstance(got, list | tuple) or getattr(got, "dtype", None) == np.dtype(object):
        for index, pair in enumerate(zip(got, wanted, strict=True)):
            assert_same(*pair, (*path, index))
    else:
        assert np.asarray(got).dtype == np.asarray(wanted).dtype, path
        assert np.array_equal(got, wanted), (path, got, wanted)


def is_gone(pid, within=2.0):
    deadline = time.monotonic() + within
    with contextlib.suppress(psutil.NoSuchProcess):
        while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.01)
    return True


def play(env, actions):
    """The results of the steps and of the resets between episodes, and the final hash."""
    results = []
    for action in actions:
        results.append(env.step(action))
        if results[-1][2] or results[-1][3]:
            results.append(env.reset())
    return results, env.unwrapped.hash()
