"""Runs one Python case of `microplanet bench`.

Each line of input asks for a round, as {"seconds", "clock"}, and is answered by a line holding steps a second.
A case imports its library itself, so that only the chosen ones need be installed.
"""

import importlib
import itertools
import json
import os
import sys
import time
from collections.abc import Callable
from typing import Any

import gymnasium as gym
import numpy as np

Work = Callable[[], int]
"""Takes some steps with random actions, resetting as needed, and returns how many."""

STEPS_PER_CALL = 50
BATCH_SIZE = 128
FIND_WATER_STEPS = 200
DRAWN_ACTIONS = 10_007
# Steps that a server takes to optimise its code: on its own thread, and on two workers.
SINGLE_WARM_UP, BATCH_WARM_UP, SEARCH_WARM_UP = 40_000, 500_000, 50_000
SEARCH_DEPTH = 32


def single(env: Any) -> Work:
    actions = itertools.cycle(np.random.default_rng(0).integers(env.action_space.n, size=DRAWN_ACTIONS).tolist())
    env.reset(seed=0)

    def work() -> int:
        for _ in range(STEPS_PER_CALL):
            _, _, terminated, truncated, _ = env.step(next(actions))
            if terminated or truncated:
                env.reset()
        return STEPS_PER_CALL

    return work


def warmed(work: Work, steps: int) -> Work:
    while steps > 0:
        steps -= work()
    return work


def minigrid() -> Work:
    return single(gym.make("minigrid:MiniGrid-DoorKey-8x8-v0"))


def crafter() -> Work:
    env = importlib.import_module("crafter").Env(seed=0)
    random = np.random.default_rng(0)

    def work() -> int:
        # A whole episode at a time: a reset costs as much as hundreds of steps, so each round needs its true share.
        env.reset()
        steps = 1
        while not env.step(random.integers(env.action_space.n))[2]:
            steps += 1
        return steps

    return work


def craftax() -> Work:
    os.environ["JAX_PLATFORMS"] = "cpu"
    if sys.platform == "linux":
        # XLA starts a thread for every core that it may use.
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    jax = importlib.import_module("jax")
    make = importlib.import_module("craftax.craftax_env").make_craftax_env_from_name
    # Craftax's own autoreset generates a world on every step. Resetting only at an episode's end is much faster.
    env = make("Craftax-Classic-Symbolic-v1", auto_reset=False)
    count = env.action_space(env.default_params).n

    def strongly_typed(state: Any) -> Any:
        # Weak types differ from one call to the next, and each difference would be compiled anew.
        return jax.tree.map(lambda leaf: leaf.astype(leaf.dtype), state)

    step = jax.jit(lambda *arguments: strongly_typed(jax.vmap(env.step)(*arguments)))
    fresh = jax.jit(lambda seed: strongly_typed(env.reset(jax.random.key(seed))[1]))
    replace = jax.jit(
        lambda states, row, state: jax.tree.map(lambda batch, leaf: batch.at[row].set(leaf), states, state),
        donate_argnums=0,
    )
    seeds = itertools.count()
    random = np.random.default_rng(0)
    states = jax.tree.map(lambda *leaves: jax.numpy.stack(leaves), *(fresh(next(seeds)) for _ in range(BATCH_SIZE)))

    def work() -> int:
        nonlocal states
        keys = jax.random.split(jax.random.key(next(seeds)), BATCH_SIZE)
        _, states, _, done, _ = step(keys, states, random.integers(count, size=BATCH_SIZE))
        for row in np.flatnonzero(done):
            states = replace(states, row, fresh(next(seeds)))
        return BATCH_SIZE

    # Past the first episodes, so that everything is compiled and resets come at their steady rate.
    for _ in range(200):
        work()
    return work


def python_single() -> Work:
    return warmed(
        single(gym.make("microplanet:microplanet/FindWater-v1", max_episode_steps=FIND_WATER_STEPS)), SINGLE_WARM_UP
    )


def find_water_batch(**options: Any) -> Any:
    task = "microplanet:microplanet/FindWater-v1"
    return gym.make_vec(task, num_envs=BATCH_SIZE, threads=2, max_episode_steps=FIND_WATER_STEPS, **options)


def batched(envs: Any) -> Work:
    random = np.random.default_rng(0)
    envs.reset(seed=0)

    def work() -> int:
        steps = 0
        # Most of FindWater's episodes run out of time together, so only whole cycles hold the true share of resets.
        for actions in random.integers(envs.single_action_space.n, size=(FIND_WATER_STEPS + 1, BATCH_SIZE)):
            _, _, terminated, truncated, _ = envs.step(actions)
            # The step after an episode's end only resets, so it is timed but not counted.
            steps += BATCH_SIZE - int(np.count_nonzero(terminated | truncated))
        return steps

    return warmed(work, BATCH_WARM_UP)


def python_batch(copy: bool = True) -> Work:
    return batched(find_water_batch(copy=copy))


def python_puzzle() -> Work:
    return batched(gym.make_vec("microplanet:microplanet/Puzzle-v0", num_envs=BATCH_SIZE, threads=2))


def python_views() -> Work:
    return python_batch(copy=False)


def python_search() -> Work:
    """Counts transitions. Each env restores a state that any other saved, so half of them change threads."""
    envs = find_water_batch()
    random = np.random.default_rng(0)
    envs.reset(seed=0)
    roots = envs.save()

    def work() -> int:
        level = roots
        for actions in random.integers(envs.single_action_space.n, size=(SEARCH_DEPTH, BATCH_SIZE)):
            envs.restore([level[parent] for parent in random.integers(BATCH_SIZE, size=BATCH_SIZE)])
            envs.step(actions)
            level = envs.save()
        return SEARCH_DEPTH * BATCH_SIZE

    return warmed(work, SEARCH_WARM_UP)


CASES: dict[str, Callable[[], Work]] = {
    case.__name__: case
    for case in (minigrid, crafter, craftax, python_single, python_batch, python_views, python_search, python_puzzle)
}


def rate(work: Work, seconds: float, now: Callable[[], float]) -> float:
    start = now()
    steps = work()
    while (elapsed := now() - start) < seconds:
        steps += work()
    return steps / elapsed


def main() -> None:
    # The peers print greetings, which must stay out of the answers.
    answers, sys.stdout = sys.stdout, sys.stderr
    work = CASES[sys.argv[1]]()
    for line in sys.stdin:
        request = json.loads(line)
        now = time.process_time if request["clock"] == "cpu" else time.perf_counter
        print(rate(work, request["seconds"], now), file=answers, flush=True)


if __name__ == "__main__":
    main()
