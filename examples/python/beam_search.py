"""Solves Irrigate-v1 by beam search over saved states, with no learning and no expert.

Its only guide is the shaped reward. Each plan is checked by playing it in an env of its own.
"""

import argparse
import time
from typing import NamedTuple

import numpy as np

import microplanet

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--width", type=int, default=12, help="states kept at each depth")
parser.add_argument("--episodes", type=int, default=10)
parser.add_argument("--seed", type=int, default=0, help="of the first episode")
parser.add_argument("--threads", type=int, default=0)
args = parser.parse_args()

TASK = "Irrigate-v1"


class Node(NamedTuple):
    state: microplanet.Saved
    mask: np.ndarray
    plan: list[int]
    earned: float


def search(envs: microplanet.VectorEnv, seed: int) -> list[int] | None:
    """The actions that win the episode, if it finds any."""
    _, infos = envs.reset(seed=seed)
    beam = [Node(envs.save(envs=[0])[0], infos["action_mask"][0], [], 0.0)]
    while beam:
        # Env i tries branch i.
        branches = [(node, int(action)) for node in beam for action in np.flatnonzero(node.mask)]
        used = np.arange(len(branches))
        envs.restore([node.state for node, _ in branches], envs=used)
        envs.free(node.state for node in beam)
        _, rewards, terminated, truncated, infos = envs.step([action for _, action in branches], envs=used)
        plans = [[*node.plan, action] for node, action in branches]
        if infos["is_success"].any():
            return plans[infos["is_success"].argmax()]

        earned = rewards + [node.earned for node, _ in branches]
        # Only the best branch in each place is kept, or the whole beam would soon be stuck in the same dead end.
        places = envs.positions(used)
        best_by_place: dict[tuple[int, ...], int] = {}
        for env in np.argsort(-earned, kind="stable"):
            if not (terminated[env] or truncated[env]):
                best_by_place.setdefault(tuple(places[env]), env)
        best = list(best_by_place.values())[: args.width]
        states = envs.save(envs=best) if best else []
        beam = [
            Node(state, infos["action_mask"][env], plans[env], earned[env])
            for state, env in zip(states, best, strict=True)
        ]
    return None


def wins(env: microplanet.Env, seed: int, plan: list[int]) -> bool:
    _, info = env.reset(seed=seed)
    for action in plan:
        *_, info = env.step(action)
    return bool(info["is_success"])


judge = microplanet.Env(TASK)
most_branches = args.width * len(judge.describe()["actions"])
# The search reads no observation, and the smallest window costs the least.
envs = microplanet.VectorEnv(TASK, most_branches, args.threads, "disabled", window=(3, 3, 3), reward="shaped")
start = time.monotonic()
solved = 0
for seed in range(args.seed, args.seed + args.episodes):
    plan = search(envs, seed)
    if plan is None:
        print(f"seed {seed}: no plan")
    elif wins(judge, seed, plan):
        solved += 1
        print(f"seed {seed}: a plan of {len(plan)} steps wins when replayed")
    else:
        raise RuntimeError(f"The plan for seed {seed} won in the search, but not when replayed.")
print(f"solved {solved} of {args.episodes} in {time.monotonic() - start:.0f} s")
envs.close()
judge.close()
