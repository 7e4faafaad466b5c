"""Trains RLlib's PPO with two env runners, each of which starts a server of its own."""

import argparse

from local_ray import local_cluster

# isort: split
from ray.rllib.algorithms.ppo import PPOConfig
from ray.tune import register_env

from microplanet.rllib import env_creator

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--iterations", type=int, default=30)
args = parser.parse_args()

# For many machines, call ray.init(address="auto") in place of this, and ask for more runners.
with local_cluster(cpus=3):
    register_env("microplanet", env_creator)
    config = (
        PPOConfig()
        .environment("microplanet", env_config={"task": "FindWater-v1", "reward": "shaped", "split": "train"})
        .env_runners(num_env_runners=2, num_envs_per_env_runner=8, gym_env_vectorize_mode="vector_entry_point")
        .training(lr=3e-4, train_batch_size_per_learner=4000, minibatch_size=256, num_epochs=4, lambda_=0.95)
        .debugging(seed=0)
    )
    algorithm = config.build_algo()
    print(
        "servers:",
        *algorithm.env_runner_group.foreach_env_runner(
            lambda runner: runner.env.unwrapped.server_pid, local_env_runner=False
        ),
    )
    for _ in range(args.iterations):
        result = algorithm.train()["env_runners"]
        print(f"{result['num_env_steps_sampled_lifetime']:.0f} steps, mean return {result['episode_return_mean']:.3f}")
    algorithm.stop()
