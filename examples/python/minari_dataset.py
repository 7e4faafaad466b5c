"""Collects an offline dataset with Minari's own collector. It goes to MINARI_DATASETS_PATH, or to ~/.minari."""

import gymnasium as gym
import minari

import microplanet

gym.register_envs(microplanet)

env = minari.DataCollector(gym.make("microplanet/FindWater-v1"), record_infos=True)
for _ in range(3):
    observation, info = env.reset()
    done = False
    while not done:
        observation, reward, terminated, truncated, info = env.step(env.action_space.sample(info["action_mask"]))
        done = terminated or truncated

dataset = env.create_dataset("microplanet/find-water/random-v0", algorithm_name="random", description="Random play")
env.close()
print(f"{dataset.total_episodes} episodes, {dataset.total_steps} steps")
