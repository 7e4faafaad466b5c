"""Records the expert of FindWater-v1 in a Minari dataset, clones it, and scores the clone on unseen worlds.

The dataset goes to MINARI_DATASETS_PATH, or to ~/.minari. If it is there already, it is used as it is.
"""

import argparse

import gymnasium as gym
import minari
import numpy as np
import torch
from torch import nn

import microplanet

gym.register_envs(microplanet)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--demonstrations", type=int, default=2000, help="episodes in the dataset")
parser.add_argument("--epochs", type=int, default=20)
parser.add_argument("--episodes", type=int, default=500, help="episodes to score on")
parser.add_argument("--seed", type=int, default=0, help="for the network and the scoring")
args = parser.parse_args()

TASK = "microplanet/FindWater-v1"
DATASET = f"microplanet/find-water/expert-{args.demonstrations}-v0"
MINIBATCH = 256


def record_expert() -> None:
    env = gym.make(TASK, observation="flat", split="train")
    collector = minari.DataCollector(env)
    for seed in range(args.demonstrations):
        collector.reset(seed=seed)
        done = False
        while not done:
            _, _, terminated, truncated, _ = collector.step(env.unwrapped.expert_action())
            done = terminated or truncated
    collector.create_dataset(DATASET, algorithm_name="scripted expert", description="The expert, always obeyed")
    collector.close()


def clone(dataset: minari.MinariDataset) -> nn.Module:
    episodes = list(dataset)
    # An episode's last observation has no action.
    observations = torch.as_tensor(np.concatenate([episode.observations[:-1] for episode in episodes]))
    actions = torch.as_tensor(np.concatenate([episode.actions for episode in episodes]))
    policy = nn.Sequential(nn.Linear(observations.shape[1], 128), nn.ReLU(), nn.Linear(128, dataset.action_space.n))
    optimiser = torch.optim.Adam(policy.parameters(), lr=3e-3)
    for _ in range(args.epochs):
        for rows in torch.randperm(len(actions)).split(MINIBATCH):
            optimiser.zero_grad()
            nn.functional.cross_entropy(policy(observations[rows]), actions[rows]).backward()
            optimiser.step()
    return policy


@torch.no_grad()
def success_rate(policy: nn.Module) -> float:
    env = gym.make(TASK, observation="flat", split="test")
    wins = 0
    for episode in range(args.episodes):
        observation, info = env.reset(seed=args.seed + episode)
        done = False
        while not done:
            action = torch.distributions.Categorical(logits=policy(torch.as_tensor(observation))).sample()
            observation, _, terminated, truncated, info = env.step(int(action))
            done = terminated or truncated
        wins += info["is_success"]
    env.close()
    return wins / args.episodes


# For a network this small, more threads cost more than they give.
torch.set_num_threads(1)
torch.manual_seed(args.seed)
if DATASET not in minari.list_local_datasets():
    record_expert()
dataset = minari.load_dataset(DATASET)
print(f"{dataset.total_steps} steps of the expert; the clone wins {success_rate(clone(dataset)):.1%} of unseen worlds")
