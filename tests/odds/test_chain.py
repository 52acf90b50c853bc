"""The arrays and the linear algebra, each against a plainer way to the same numbers."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from scathe.odds.arrays import Index
from scathe.odds.chain import Chain, Flow, components

SIZE = 8
EDGES = st.lists(st.tuples(st.integers(0, SIZE - 1), st.integers(0, SIZE - 1)), min_size=1)


def reach(edges):
    steps = np.eye(SIZE, dtype=int)
    steps[tuple(zip(*edges, strict=True))] = 1
    return np.linalg.matrix_power(steps, SIZE) > 0


@given(EDGES)
def test_states_share_a_component_if_they_reach_each_other_and_levels_rise_between(edges):
    component, level = components(SIZE, *np.array(edges).T)
    reaches = reach(edges)
    assert ((component[:, None] == component) == (reaches & reaches.T)).all()
    assert (level[:, None] < level)[reaches & ~reaches.T].all()


@given(EDGES)
def test_mean_visits_are_those_of_one_large_linear_system(edges):
    sources, targets = np.array(edges).T
    chances = 1 / np.bincount(sources)[sources]
    chain = Chain(Flow(sources, targets, chances), *components(SIZE, sources, targets))
    reaches = reach(edges)
    is_closed = (reaches <= reaches.T).all(axis=1)
    moves = np.zeros((SIZE, SIZE))
    np.add.at(moves, (sources, targets), chances * ~is_closed[sources])
    start = np.full(SIZE, 1 / SIZE)
    assert (chain.is_final == is_closed).all()
    assert np.allclose(chain.visits(start), np.linalg.solve(np.eye(SIZE) - moves.T, start))


def test_an_index_numbers_keys_as_a_dictionary_would():
    index, numbers, random = Index(), {}, np.random.default_rng(1)
    for shift in (0, 21, 42, 0):
        keys = random.integers(0, 30_000, 20_000) << shift
        found, new = index(keys)
        assert set(new.tolist()) == set(keys.tolist()) - set(numbers)
        numbers |= {key: len(numbers) + n for n, key in enumerate(new.tolist())}
        assert found.tolist() == [numbers[key] for key in keys.tolist()]
