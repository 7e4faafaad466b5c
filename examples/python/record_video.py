"""Films a random episode into ./videos, with no display. Needs moviepy."""

import gymnasium as gym
from gymnasium.wrappers import RecordVideo

import microplanet

gym.register_envs(microplanet)

with RecordVideo(gym.make("microplanet/FindWater-v1", render_mode="rgb_array", max_steps=50), "videos") as env:
    _, info = env.reset(seed=7)
    env.action_space.seed(7)
    done = False
    while not done:
        _, _, terminated, truncated, info = env.step(env.action_space.sample(info["action_mask"]))
        done = terminated or truncated
print(f"filmed {info['steps']} steps")
