"""Four bodies share a spring, played at random."""

from collections import Counter

from microplanet.pettingzoo import parallel_env

env = parallel_env("Commons-v1", bodies=4)
observations, infos = env.reset(seed=0)
for number, agent in enumerate(env.agents):
    env.action_space(agent).seed(number)

returns: Counter[str] = Counter()
while env.agents:
    actions = {agent: env.action_space(agent).sample(infos[agent]["action_mask"]) for agent in env.agents}
    observations, rewards, terminations, truncations, infos = env.step(actions)
    returns.update(rewards)
env.close()
print("returns:", {agent: round(total, 2) for agent, total in returns.items()})
