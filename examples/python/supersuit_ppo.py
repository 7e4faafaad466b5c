"""One PPO policy for all the bodies of Commons, by way of SuperSuit. Needs `supersuit` and the `sb3` extra."""

import argparse
from typing import Any

import supersuit as ss
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv

from microplanet.pettingzoo import parallel_env


def make_envs(copies: int, seed: int, **options: Any) -> VecEnv:
    env = parallel_env("Commons-v1", observation="flat", **options)
    # Bodies can die before the episode ends; black_death gives them zeros from then on.
    bodies = ss.pettingzoo_env_to_vec_env_v1(ss.black_death_v3(env))
    envs = ss.concat_vec_envs_v1(bodies, copies, base_class="stable_baselines3")
    env.close()
    # SuperSuit's outer wrapper cannot pass a seed on. The inner one gives copy i the seed `seed + i`.
    envs.venv.reset(seed=seed)
    return envs


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000)
    envs = make_envs(copies=2, seed=0, bodies=4)
    PPO("MlpPolicy", envs, n_steps=256, batch_size=512, verbose=1).learn(parser.parse_args().steps)
    envs.close()
