"""A user's program, which scripts/installs.mjs type-checks and runs against each install of the Python package."""

import gymnasium as gym

import microplanet

env = gym.make("microplanet/FindWater-v1").unwrapped
envs = gym.make_vec("microplanet/FindWater-v1", num_envs=1, threads=1)
assert isinstance(env, microplanet.Env)
assert isinstance(envs, microplanet.VectorEnv)

with env.record("run.json"):
    env.reset(seed=7)
    envs.reset(seed=7)
    for action in [1, 2, 3]:
        env.step(action)
        envs.step([action])
assert envs.hash() == [env.hash()]
print(f"one env and a batch agree on {env.hash()}")
env.close()
