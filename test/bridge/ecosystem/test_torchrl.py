import pytest
from support import SINGLE_BODY_TASKS, TASK
from torchrl.envs import GymEnv
from torchrl.envs.utils import check_env_specs


@pytest.mark.parametrize("task", SINGLE_BODY_TASKS)
def test_it_makes_every_task(endpoint, closing, task):
    env = closing(GymEnv(f"microplanet/{task}", endpoint=endpoint))
    check_env_specs(env)
    assert env.rollout(3, break_when_any_done=False)["next", "window"].shape[:2] == (3, 6)


def test_it_skips_frames_itself_and_ends_at_the_step_limit(endpoint, closing):
    env = closing(GymEnv(TASK, endpoint=endpoint, observation="flat", frame_skip=2, max_episode_steps=4))
    env.set_seed(0)
    assert env.rollout(9)["next", "truncated"].flatten().tolist() == [False, True]
