import runpy

import numpy as np
from support import ROOT

make_envs = runpy.run_path(str(ROOT / "examples/python/supersuit_ppo.py"))["make_envs"]


def test_the_recipe_gives_each_copy_other_worlds_in_each_episode_and_repeats(endpoint, closing):
    def first_observations():
        envs = closing(make_envs(copies=2, seed=0, endpoint=endpoint, bodies=2, max_steps=3))
        seen = [envs.reset()]
        for _ in range(8):
            observations, _, dones, _ = envs.step(np.zeros(envs.num_envs, int))
            if dones.all():
                seen.append(observations)
        return [copy.tobytes() for observations in seen for copy in np.split(observations, 2)]

    seen = first_observations()
    assert len(set(seen)) == 6
    assert first_observations() == seen
