"""Memory and descriptors level off. `npm run test:slow` runs these, and -s shows the readings."""

import os

import gymnasium as gym
import numpy as np
import psutil
import pytest
from support import TASK, is_gone, shared_server

import microplanet

pytestmark = [pytest.mark.slow, pytest.mark.timeout(7200)]

STEPS = 10_000_000
BATCH, BATCH_STEPS, SINGLE_STEPS = 64, 300, 800
MIB = 1 << 20


def reading(*pids):
    return [
        value for pid in pids for value in (psutil.Process(pid).memory_info().rss / MIB, psutil.Process(pid).num_fds())
    ]


def assert_level(readings):
    """Compares the last quarter with the second. Garbage makes memory swing, so it takes medians."""
    _, early, _, late = (np.median(quarter, axis=0) for quarter in np.array_split(readings, 4))
    print(f"\nMiB and descriptors by process: {early.round().tolist()} early, {late.round().tolist()} late")
    assert (late[0::2] < 1.1 * early[0::2]).all()
    assert (late[1::2] <= early[1::2] + 1).all()


def test_ten_million_steps_with_clients_coming_and_going():
    random = np.random.default_rng(0)
    readings = []
    with shared_server("--max-envs", str(3 * BATCH)) as server:
        for visit in range(STEPS // (BATCH * BATCH_STEPS + SINGLE_STEPS)):
            envs = microplanet.VectorEnv("FindWater-v1", BATCH, threads=visit % 2, endpoint=server["endpoint"])
            env = microplanet.Env("FindWater-v1", endpoint=server["endpoint"])
            envs.reset(seed=visit * BATCH)
            for actions in random.integers(env.action_space.n, size=(BATCH_STEPS, BATCH)):
                envs.step(actions)
            env.reset(seed=visit)
            saved = env.save()
            for action in random.integers(env.action_space.n, size=SINGLE_STEPS):
                if any(env.step(action)[2:4]):
                    env.reset()
            env.restore(saved)
            readings.append(reading(server["pid"], os.getpid()))
            if visit % 25 == 0:
                print(f"visit {visit}: MiB and descriptors {np.round(readings[-1]).tolist()}", flush=True)
            if visit % 3 == 0:
                envs.close()
                env.close()
            # The others hang up without a word, as a client that was killed does.
            del envs, env, saved
    assert_level(readings)


def test_ten_thousand_resets():
    readings = []
    with gym.make(TASK) as env:
        for _ in range(100):
            for _ in range(100):
                env.reset()
            readings.append(reading(env.unwrapped.server_pid, os.getpid()))
    assert_level(readings)


def test_a_hundred_servers_one_after_another():
    readings = []
    for _ in range(100):
        with gym.make(TASK) as env:
            env.reset()
            readings.append(reading(os.getpid()))
        assert is_gone(env.unwrapped.server_pid)
    assert_level(readings)


def test_a_search_in_halves_with_experts_and_boxes():
    random = np.random.default_rng(0)
    readings = []
    envs = microplanet.VectorEnv("Thaw-v1", BATCH, threads=2)
    envs.reset(seed=0)
    for _ in range(200):
        for _ in range(20):
            saved = envs.save()
            envs.restore([saved[parent] for parent in random.integers(BATCH, size=BATCH)])
            for half in np.split(np.arange(BATCH), 2):
                envs.send(random.integers(envs.single_action_space.n, size=len(half)), envs=half)
            envs.receive(), envs.receive()
        envs.step(envs.expert_actions())
        envs.planets.write((0, 0, 0), envs.planets.words((0, 0, 0), (8, 8, 8)))
        readings.append(reading(envs.server_pid, os.getpid()))
    envs.close()
    assert_level(readings)
