"""Reading, writing and ticking planets, one or a batch of them."""

import numpy as np
import pytest
from support import assert_same

import microplanet

TASK, SIZE = "microplanet/Irrigate-v1", (5, 6, 4)


@pytest.fixture
def worlds(endpoint, closing):
    envs = closing(microplanet.VectorEnv(TASK, 3, 2, endpoint=endpoint))
    singles = [closing(microplanet.Env(TASK, endpoint=endpoint)) for _ in range(3)]
    envs.reset(seed=0)
    for seed, single in enumerate(singles):
        single.reset(seed=seed)
    return envs, singles


def test_a_batch_reads_writes_and_ticks_as_its_single_envs_do(worlds):
    envs, singles = worlds
    origins = envs.positions() - (2, 3, 2)
    pairs = list(zip(singles, origins, strict=True))
    boxes = envs.planets.read(origins, SIZE)
    assert_same(boxes, np.stack([single.planet.read(origin, SIZE) for single, origin in pairs]))
    words = envs.planets.words((-2, 14, 30), SIZE, envs=[2, 0])
    assert_same(words, np.stack([singles[env].planet.words((-2, 14, 30), SIZE) for env in (2, 0)]))

    boxes[:, 0, -1], boxes[:, 1, -1] = envs.describe()["materials"].index("water"), 40
    envs.planets.write(origins, boxes)
    assert_same(envs.planets.read(origins, SIZE), boxes)
    envs.planets.tick(5)
    assert not np.array_equal(envs.planets.read(origins, SIZE)[:, 0], boxes[:, 0])
    for (single, origin), box in zip(pairs, boxes, strict=True):
        single.planet.write(origin, box)
        total = single.planet.totals()["water"]
        single.planet.tick(5)
        assert single.planet.totals()["water"] == total
    assert envs.hash() == [single.hash() for single in singles]
    observations, infos = envs.observe()
    assert infos["steps"].tolist() == [0, 0, 0]
    assert_same(observations["window"][1], singles[1].observe()[0]["window"])


def test_words_carry_a_whole_planet_into_another(make):
    source, target = make(TASK), make(TASK)
    source.reset(seed=0)
    target.reset(seed=1)
    words = source.planet.words((0, 0, 0), source.planet.size)
    assert not np.array_equal(target.planet.words((0, 0, 0), target.planet.size), words)
    target.planet.write((0, 0, 0), words)
    assert_same(target.planet.words((0, 0, 0), target.planet.size), words)


def test_bad_blocks_are_refused_and_change_no_env(worlds):
    envs, _ = worlds
    before, boxes = envs.hash(), envs.planets.read((0, 0, 0), SIZE)

    def with_last(field, value):
        changed = boxes.astype(int)
        changed[-1, field, 1, 2, 3] = value
        return changed

    for origin, blocks, cause in [
        ((0, 20, 0), with_last(0, 250), r"env 2.*\[1, 2, 3\]"),
        ((0, 20, 0), with_last(5, 64), "temperature 64"),
        ((0, 20, 0), np.zeros_like(boxes), r"the impurity of air is always 1 \(vapour\)"),
        ((0, 20, 0), with_last(1, 65), "the level is 1 to 64 for water"),
        ((0, 20, 0), np.full_like(boxes[:, 0], 7), "give all six fields"),
        (np.zeros((3, 2, 3), int), boxes, "choose one body"),
        ((0, 20, 0), with_last(1, 256), "cannot hold"),
        ((0, 20, 0), boxes.astype(float), "integers"),
        ((0, 20, 0), boxes[:2], "Expected 3 boxes"),
        ([(0, 20, 0)] * 2, boxes, "3 origins"),
        ([(0, 20, 0), (0, 20, 0), (0, -1, 0)], boxes, "y runs from 0"),
    ]:
        with pytest.raises(microplanet.InputError, match=cause):
            envs.planets.write(origin, blocks)
    for ticks in (-1, 0.5, 10**6):
        with pytest.raises(microplanet.InputError, match="ticks"):
            envs.planets.tick(ticks)
    with pytest.raises(microplanet.InputError, match="at most"):
        envs.planets.read((0, 0, 0), (4096, 4096, 4096))
    assert envs.hash() == before


def test_a_recording_takes_no_writes_or_ticks(make, tmp_path):
    env = make(TASK)
    with env.record(tmp_path / "run.json"):
        env.reset(seed=0)
        for call in [env.planet.tick, lambda: env.planet.write((0, 0, 0), env.planet.read((0, 0, 0), SIZE))]:
            with pytest.raises(microplanet.InputError, match="recording"):
                call()
