import copy

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from support import TASK, THROW, assert_same

import microplanet

COUNT = 4


@pytest.fixture
def pair(endpoint, closing):
    def make_pair(task, mode=AutoresetMode.NEXT_STEP, threads=0, **options):
        singles = [lambda: microplanet.Env(task, endpoint=endpoint, **options)] * COUNT
        native = microplanet.VectorEnv(task, COUNT, threads, mode, endpoint=endpoint, **options)
        return closing(native), closing(SyncVectorEnv(singles, autoreset_mode=mode))

    return make_pair


SHAPED = {"max_steps": 9, "reward": "shaped", "law_split": "train"}
CASES = [
    *(("Brief-v0", mode, {"observation": "flat"}) for mode in AutoresetMode),
    ("Brief-v0", AutoresetMode.SAME_STEP, {"observation": "text"}),
    ("FindWater-v1", AutoresetMode.NEXT_STEP, {**SHAPED, "threads": 2}),
    ("FindWater-v1", AutoresetMode.SAME_STEP, SHAPED),
]
SLOW_CASES = [
    pytest.param(task, mode, {**SHAPED, "observation": observation, "threads": 2}, marks=pytest.mark.slow)
    for task, observation in [("FindWater-v1", "text"), ("Map-v1", "pixels"), ("Survive-v1", "blocks")]
    for mode in AutoresetMode
]


@pytest.mark.parametrize(("task", "mode", "options"), [*CASES, *SLOW_CASES])
def test_it_equals_sync_vector_env(pair, mode, task, options):
    native, sync = pair(task, mode, **options)
    assert native.metadata["autoreset_mode"] is mode
    assert (native.observation_space, native.action_space) == (sync.observation_space, sync.action_space)
    got, wanted = [], []

    def both(call):
        got.append(call(native))
        wanted.append(call(sync))

    def step(actions):
        both(lambda envs: envs.step(actions))
        ended = got[-1][2] | got[-1][3]
        if mode is AutoresetMode.DISABLED and ended.any():
            both(lambda envs: envs.reset(options={"reset_mask": ended}))

    random = np.random.default_rng(0)
    both(lambda envs: envs.reset(seed=2**64 - 2))
    for _ in range(25):
        step(random.integers(10, size=COUNT))
    both(lambda envs: envs.reset(seed=[5, None, 2**100, 0]))
    step(random.integers(3, 10, size=COUNT))
    both(lambda envs: envs.reset(seed=7, options={"reset_mask": np.array([False, True, False, True])}))
    for _ in range(25):
        step(random.integers(10, size=COUNT))
    # Compared only now, to show that later steps left earlier results alone.
    assert_same(got, wanted)
    assert native.hash() == list(sync.call("hash"))
    assert_same(native.action_masks(), np.stack(sync.call("action_masks")))


def test_make_vec_is_native_and_takes_the_stock_wrappers(endpoint, closing):
    envs = closing(
        gym.make_vec(TASK, num_envs=3, threads=0, endpoint=endpoint, observation="flat", max_episode_steps=5)
    )
    assert isinstance(envs, microplanet.VectorEnv)
    envs = gym.wrappers.vector.RecordEpisodeStatistics(gym.wrappers.vector.NormalizeObservation(envs))
    envs.reset(seed=np.int64(0))
    *_, (*_, info) = (envs.step(np.zeros(3, np.uint8)) for _ in range(5))
    assert info["episode"]["l"].tolist() == [5, 5, 5]


@pytest.mark.parametrize(("given", "limit"), [(7, 7), (30, 30), (None, 24), (-1, 24)])
def test_max_episode_steps_is_the_tasks_limit_however_the_env_is_made(endpoint, closing, given, limit):
    options = {"endpoint": endpoint, "observation": "flat", "max_episode_steps": given}
    single = closing(gym.make(TASK, **options))
    sync = closing(gym.make_vec(TASK, vectorization_mode="sync", **options))
    native = closing(gym.make_vec(TASK, threads=0, **options))
    remade = closing(gym.make(single.spec))
    assert {env.spec.max_episode_steps for env in (single, native, remade)} == {limit}
    assert {env.unwrapped.describe()["maxSteps"] for env in (single, native, remade)} == {limit}
    assert_same(native.reset(seed=0), sync.reset(seed=0))
    for step in range(1, limit + 2):
        result = native.step([0])
        assert_same(result, sync.step([0]))
        assert result[3][0] == (step == limit)


@pytest.mark.parametrize("maker", [gym.make, gym.make_vec])
def test_two_step_limits_are_refused(endpoint, maker):
    with pytest.raises(microplanet.InputError, match="max_steps=9 and max_episode_steps=5"):
        maker(TASK, endpoint=endpoint, max_steps=9, max_episode_steps=5)


def test_a_step_is_one_round_trip_even_when_episodes_end(pair):
    envs, _ = pair("FindWater-v1", AutoresetMode.SAME_STEP, max_steps=1)
    envs.reset(seed=0)
    connection = envs._remote.connection
    requests = connection._last_id
    assert envs.step([0] * COUNT)[4]["_final_obs"].all()
    assert connection._last_id == requests + 1


def test_snapshots_move_between_members_copies_and_single_envs(pair, make, closing):
    envs, _ = pair("FindWater-v1", max_steps=2)
    envs.reset(seed=0)
    single = make(max_steps=2)
    single.restore(envs.snapshot()[2])
    before = envs.hash()
    envs.restore([single.snapshot()], mask=np.array([True, False, False, False]))
    assert envs.hash() == [before[2], *before[1:]]
    for _ in range(2):
        envs.step([1] * COUNT)
    twin = closing(copy.deepcopy(envs))
    assert_same(twin.step([2] * COUNT), envs.step([2] * COUNT))


def test_bad_input_moves_no_env(pair):
    envs, _ = pair("FindWater-v1")
    with pytest.raises(microplanet.InputError, match="reset"):
        envs.step([0] * COUNT)
    envs.reset(seed=0)
    before = envs.hash()
    calls = [
        (lambda: envs.step([1, 1, 1, 99]), "env 3"),
        (lambda: envs.step([1, 1]), "Expected 4"),
        (lambda: envs.step(np.ones(COUNT)), "float64"),
        (lambda: envs.reset(seed=[1, 2]), "Expected 4 seeds"),
        (lambda: envs.reset(options={"reset_mask": np.zeros(COUNT, bool)}), "reset_mask"),
        (lambda: envs.restore([*envs.snapshot()[:0:-1], b"junk"]), "not a snapshot"),
    ]
    for call, cause in calls:
        with pytest.raises(microplanet.InputError, match=cause):
            call()
    assert envs.hash() == before
    envs.step([0] * COUNT)


def test_an_error_in_a_worker_reaches_python(endpoint, closing):
    envs = closing(microplanet.VectorEnv("Awkward-v0", 2, threads=1, endpoint=endpoint))
    envs.reset(seed=0)
    with pytest.raises(microplanet.ServerError, match="env 1: the task has a bug"):
        envs.step([0, THROW])
    envs.reset(seed=0)
    envs.step([0, 0])
