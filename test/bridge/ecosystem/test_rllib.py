import pytest
from ray.rllib.env.env_context import EnvContext

from microplanet.rllib import env_creator


@pytest.mark.parametrize("native", [True, False])
def test_runners_with_neighbouring_seeds_share_no_episode(endpoint, closing, native):
    def first_observations(runner):
        config = EnvContext({"task": "FindWater-v1", "endpoint": endpoint}, worker_index=runner)
        if native:
            return list(closing(env_creator(config | {"num_envs": 4})).reset(seed=runner)[0])
        return [closing(env_creator(config)).reset(seed=runner + i)[0] for i in range(4)]

    seen = [observation.tobytes() for runner in (1, 2, 2) for observation in first_observations(runner)]
    assert len(set(seen)) == 8
    assert seen[4:8] == seen[8:]
