"""One env, then 64 in a batch, played at random."""

import gymnasium as gym

import microplanet

gym.register_envs(microplanet)

with gym.make("microplanet/FindWater-v1") as env:
    observation, info = env.reset(seed=7)
    env.action_space.seed(7)
    done = False
    while not done:
        action = env.action_space.sample(info["action_mask"])
        observation, reward, terminated, truncated, info = env.step(action)
        done = terminated or truncated
    print(f"one env: {info['steps']} steps, success {info['is_success']}")

envs = gym.make_vec("microplanet/FindWater-v1", num_envs=64, observation="flat")
envs.reset(seed=7)
envs.action_space.seed(7)
episodes = 0
for _ in range(250):
    observations, rewards, terminations, truncations, infos = envs.step(envs.action_space.sample())
    episodes += (terminations | truncations).sum()
envs.close()
print(f"64 envs: {episodes} episodes")
