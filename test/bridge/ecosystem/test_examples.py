"""Runs each example as a user would, against the real libraries."""

import math
import re
import subprocess
import sys
from pathlib import Path

import minari
import moviepy
import numpy as np
import pytest
from support import assert_same, is_gone

EXAMPLES = Path(__file__).parents[3] / "examples" / "python"

pytestmark = pytest.mark.timeout(900)


def run(example, *arguments):
    return subprocess.check_output([sys.executable, EXAMPLES / example, *arguments], text=True)


def test_gymnasium():
    assert int(re.search(r"64 envs: (\d+) episodes", run("gymnasium_loop.py"))[1]) >= 64


def test_record_video(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    steps = int(re.search(r"filmed (\d+) steps", run("record_video.py"))[1])
    with moviepy.VideoFileClip(tmp_path / "videos" / "rl-video-episode-0.mp4") as clip:
        assert (clip.size, clip.n_frames) == ([384, 384], steps + 1)


def test_pettingzoo():
    assert "body_3" in run("pettingzoo_commons.py")


def test_sb3_ppo():
    assert re.match(r"8192 steps.*unseen worlds: [\d.]+%", run("sb3_ppo.py", "--steps=8192", "--episodes=20"))


def test_maskable_ppo():
    output = run("sb3_maskable_ppo.py", "--steps=4096")
    assert math.isfinite(float(re.search(r"\| +loss +\| +(\S+)", output)[1]))
    assert "success_rate" in output


def test_rllib_ppo_with_two_runners():
    output = run("rllib_ppo.py", "--iterations=2")
    servers = set(map(int, re.search(r"servers: (.*)", output)[1].split()))
    assert len(servers) == 2
    assert math.isfinite(float(re.search(r"8000 steps, mean return (\S+)", output)[1]))
    assert all(is_gone(server, within=10) for server in servers)


def test_a_minari_dataset_replays_exactly_from_its_seeds(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    run("minari_dataset.py")
    dataset = minari.load_dataset("microplanet/find-water/random-v0")
    assert dataset.total_episodes == 3
    with dataset.recover_environment() as env:
        for episode, metadata in zip(dataset, dataset.storage.get_episode_metadata(range(3)), strict=True):
            results = [env.reset(seed=metadata["seed"]), *map(env.step, episode.actions)]
            for name, stored in episode.observations.items():
                assert_same(stored, np.stack([result[0][name] for result in results]))
            assert_same(episode.infos["action_mask"], np.stack([result[-1]["action_mask"] for result in results]))
            assert episode.rewards.tolist() == [result[1] for result in results[1:]]
