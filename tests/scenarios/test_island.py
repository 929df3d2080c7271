from collections import defaultdict
from itertools import pairwise

import pytest

from events.values import SEA_TERRAINS
from server.scenarios.island import generate_island
from server.scenarios.links import parts_of


@pytest.fixture(scope="module", params=[(1, 60, 40), (2, 4, 4), (-3, 30, 4), (4, 5, 25)], ids=str)
def sizes(request):
    return request.param


@pytest.fixture(scope="module")
def island(sizes):
    return generate_island(*sizes)


def test_land_is_numbered_before_sea(island, sizes):
    _, land, sea = sizes
    assert [eido.number for eido in island] == list(range(1, land + sea + 1))
    assert [eido.terrain in SEA_TERRAINS for eido in island] == [False] * land + [True] * sea


def test_the_land_is_one_piece_with_a_cliff(island, sizes):
    links = {eido.number: set(eido.neighbours) for eido in island}
    assert set(parts_of(links, range(1, sizes[1] + 1)).values()) == {1}
    assert any(eido.terrain == "cliff" for eido in island)


def test_outlines_tile_and_touch_just_where_eidos_are_neighbours(island, sizes):
    owners = defaultdict(list)
    for eido in island:
        for side in pairwise([*eido.outline, eido.outline[0]]):
            owners[frozenset(side)].append(eido.number)
    touching = {tuple(numbers) for numbers in owners.values() if len(numbers) > 1}
    assert touching == {
        (e.number, near) for e in island for near in e.neighbours if near > e.number
    }
    on_the_rim = {numbers[0] for numbers in owners.values() if len(numbers) == 1}
    assert min(on_the_rim) > sizes[1]


def test_every_place_has_a_region_and_a_name_of_its_own(island):
    assert len({eido.name for eido in island}) == len(island)
    assert all(eido.region for eido in island)


def test_the_seed_decides_the_island():
    assert generate_island(5, 8, 6) == generate_island(5, 8, 6) != generate_island(6, 8, 6)
