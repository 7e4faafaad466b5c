"""Trains MaskablePPO on the raw blocks, with materials embedded as categories."""

import argparse

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecMonitor

from microplanet.sb3 import BlocksExtractor, VecEnv

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--steps", type=int, default=50_000)
args = parser.parse_args()

torch.set_num_threads(1)

envs = VecMonitor(VecEnv("FindWater-v1", 16, threads=0, reward="shaped"))
model = MaskablePPO(
    "MultiInputPolicy",
    envs,
    policy_kwargs={"features_extractor_class": BlocksExtractor},
    n_steps=128,
    batch_size=256,
    n_epochs=4,
    seed=0,
    verbose=1,
)
model.learn(args.steps)
envs.close()
