import copy
import gc
import pickle

import gymnasium as gym
import numpy as np
import pytest
from support import TASK, assert_same, play, shared_server

import microplanet

ACTIONS = np.random.default_rng(0).integers(20, size=250)


def flood(env):
    x, y, z = env.positions()[0]
    env.planet.fill((x + 2, y + 2, z), (4, 4, 4), "water", level=64, celsius=20)
    play(env, [0, 0])


def test_snapshots_and_saves_replay_through_the_next_reset(make):
    env, other = make(max_steps=200), make(max_steps=200)
    env.reset(seed=4)
    flood(env)
    seen, snapshot, saved = env.observe(), env.snapshot(), env.save()
    wanted = play(env, ACTIONS)
    for target, state in [(env, saved), (env, saved), (other, snapshot)]:
        assert_same(target.restore(state), seen)
        assert_same(play(target, ACTIONS), wanted)
    env.restore(saved)
    _, unchanged = play(env, ACTIONS[:50])
    assert_same(env.restore(saved, reseed=1), seen)
    assert play(env, ACTIONS[:50])[1] != unchanged


def test_a_wrong_state_is_refused_and_changes_nothing(make):
    env, other = make(), make("microplanet/Sandbox-v1")
    env.reset(seed=0)
    other.reset(seed=0)
    freed = env.save()
    freed.free()
    freed.free()
    before = env.hash()
    wrong = [
        (env.snapshot()[:-1], "checksum"),
        (other.snapshot(), "Sandbox-v1"),
        (other.save(), "another env"),
        (freed, "freed"),
        ("state.bin", "not a str"),
    ]
    for state, cause in wrong:
        with pytest.raises(microplanet.InputError, match=cause):
            env.restore(state)
    assert env.hash() == before
    env.step(0)
    with pytest.raises(TypeError, match="snapshot"):
        pickle.dumps(env.save())


@pytest.mark.long
def test_limits_are_typed_errors_and_forgotten_saves_are_freed(closing):
    with shared_server("--max-memory=8", "--max-envs=1", "--max-message=0.01") as server:
        env = closing(microplanet.Env("FindWater-v1", endpoint=server["endpoint"]))
        env.reset(seed=0)
        with pytest.raises(microplanet.LimitError, match="--max-envs"):
            microplanet.Env("FindWater-v1", endpoint=server["endpoint"])
        with pytest.raises(microplanet.LimitError, match="--max-message"):
            env.planet.set(0, 0, 0, "stone" * 20_000)
        with pytest.raises(microplanet.LimitError, match="--max-memory"):
            [env.save() for _ in range(100)]
        gc.collect()
        for _ in range(100):
            env.save()
        env.step(0)


@pytest.mark.long
@pytest.mark.parametrize(
    ("duplicate", "shared"), [(copy.deepcopy, True), (lambda env: pickle.loads(pickle.dumps(env)), False)]
)
def test_a_copy_is_an_independent_env(endpoint, closing, duplicate, shared):
    env = closing(gym.make(TASK, endpoint=endpoint if shared else None))
    env.reset(seed=1)
    flood(env.unwrapped)
    twin = closing(duplicate(env))
    assert (twin.unwrapped.server_pid == env.unwrapped.server_pid) == shared
    wanted = play(env, ACTIONS)
    env.close()
    assert_same(play(twin, ACTIONS), wanted)


@pytest.mark.long
def test_states_larger_than_a_message_are_restored_whole_or_not_at_all_and_outlive_their_server(closing):
    with shared_server("--max-message=0.002") as server:
        envs = closing(gym.make_vec(TASK, num_envs=3, threads=0, endpoint=server["endpoint"]))
        envs.reset(seed=0)
        snapshots, wanted, pickled = envs.snapshot(), envs.hash(), pickle.dumps(envs)
        assert min(map(len, snapshots)) > 2 * 0.002 * 2**20
        assert closing(pickle.loads(pickled)).hash() == wanted
        envs.step([1, 2, 3])
        moved = envs.hash()
        with pytest.raises(microplanet.InputError, match="checksum"):
            envs.restore([*snapshots[:2], snapshots[2][:-1]])
        assert envs.hash() == moved
        envs.restore(snapshots[:2], mask=[False, True, True])
        assert envs.hash() == [moved[0], *wanted[:2]]
        single = closing(microplanet.Env(TASK, endpoint=server["endpoint"]))
        single.restore(snapshots[2])
        assert single.hash() == wanted[2]
    with pytest.warns(UserWarning, match="No server answers.*a server of its own"):
        assert closing(pickle.loads(pickled)).hash() == wanted


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_a_batch_past_the_default_limit_on_a_message_unpickles(closing):
    envs = closing(gym.make_vec(TASK, num_envs=7168, threads=0, observation="flat", timeout=400))
    envs.reset(seed=0)
    pickled, wanted = pickle.dumps(envs), envs.hash()
    envs.close()
    assert len(pickled) > 64 << 20
    assert closing(pickle.loads(pickled)).hash() == wanted


def test_a_pickle_names_the_version_of_each_task(endpoint, closing):
    single = closing(microplanet.Env("Thaw", endpoint=endpoint))
    batch = closing(microplanet.VectorEnv(["Thaw", "Irrigate", "Thaw"], 3, threads=0, endpoint=endpoint))
    for env, ids in [(single, "Thaw-v1"), (batch, ["Thaw-v1", "Irrigate-v1", "Thaw-v1"])]:
        _, request, _ = env._remote.__getstate__()
        assert request["task"] == ids


def test_an_env_can_be_copied_before_its_first_reset(make, closing):
    env = make(observation="flat")
    assert_same(closing(copy.deepcopy(env)).reset(seed=3), env.reset(seed=3))


def test_a_box_of_the_planet_agrees_with_the_window_and_with_single_blocks(make):
    env = make(window=(5, 3, 7))
    window = env.reset(seed=6)[0]["window"]
    x, y, z = env.positions()[0]
    width, height, depth = env.planet.size
    box = env.planet.read((x - 2 + width, y - 1, z - 3 - depth), (5, 3, 7))
    assert_same(box, window)
    assert env.planet.words((0, 0, 0), (width, height, depth)).shape == (height, depth, width)
    assert_same((env.planet.words((x - 2, y - 1, z - 3), (5, 3, 7)) >> 26).astype(np.uint8), box[5])
    assert env.planet.get(x + 1, y - 1, z + 2)["material"] == env.describe()["materials"][box[0, 0, 5, 3]]


def test_an_edit_is_seen_at_once_and_obeys_the_physics(make):
    env = make("microplanet/Sandbox-v1", planet="void", laws={"vapour": False})
    env.reset(seed=0)
    x, y, z = env.positions()[0]
    dry = env.planet.totals()["water"]
    env.planet.set(x + 1, y + 2, z, "water", level=np.int64(40), celsius=20)
    window = env.observe()[0]["window"]
    assert window[:2, 5, 4, 5].tolist() == [env.describe()["materials"].index("water"), 40]
    play(env, [0] * 3)
    assert env.planet.get(x + 1, y + 2, z)["material"] == "air"
    assert env.planet.totals()["water"] == dry + 4 * 40
