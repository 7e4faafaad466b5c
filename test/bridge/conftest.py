import contextlib

import gymnasium as gym
import pytest
from support import AWKWARD_TASKS, TASK, shared_server

import microplanet


@pytest.fixture(scope="session")
def endpoint():
    """One server for every test that does not care whose it is, which saves starting Node for each env."""
    with shared_server("--tasks", AWKWARD_TASKS) as server:
        yield server["endpoint"]


@pytest.fixture
def closing():
    with contextlib.ExitStack() as stack:
        yield lambda env: stack.enter_context(contextlib.closing(env))


@pytest.fixture
def make(endpoint, closing):
    return lambda task=TASK, **options: closing(gym.make(task, endpoint=endpoint, **options)).unwrapped


@pytest.fixture
def make_awkward(endpoint, closing):
    return lambda task, **options: closing(microplanet.Env(task, endpoint=endpoint, **options))
