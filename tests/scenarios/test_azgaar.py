import json

from tests.scenarios.samples import board_of, first_problem


def cell(number, kind, neighbours, height):
    west = number * 2
    ring = [[west, 40], [west + 2, 40], [west + 2, 41.5], [west, 41.5], [west, 40]]
    return {
        "type": "Feature",
        "geometry": {"type": "Polygon", "coordinates": [ring]},
        "properties": {"id": number, "type": kind, "neighbors": neighbours, "height": height},
    }


def cells(*features):
    return json.dumps({"type": "FeatureCollection", "features": features}, indent=1)


SHORE = cells(cell(0, "ocean", [1], -20), cell(1, "island", [2, 0], 4), cell(2, "lake", [1], 300))


def test_type_tells_land_from_water_and_height_does_not():
    board = board_of("cells.geojson", SHORE)
    assert [(eido["number"], eido["terrain"], eido["neighbours"]) for eido in board] == [
        (0, "sea", [1]),
        (1, "land", [0, 2]),
        (2, "sea", [1]),
    ]


def test_north_is_up():
    first = board_of("cells.geojson", SHORE)[0]
    assert first["outline"] == [[0, -4000], [200, -4000], [200, -4150], [0, -4150]]
    assert (first["x"], first["y"]) == (100, -4075)


def test_a_bad_cell_is_placed_by_its_line():
    problem = first_problem("cells.geojson", SHORE.replace("ocean", "lava"))
    assert problem.startswith("cells.geojson, line 4 (features[0]): unknown type of cell 'lava'")


def test_another_of_the_generators_exports_says_which_is_wanted():
    river = {"geometry": {"type": "LineString", "coordinates": [[0, 1]]}, "properties": {"id": 1}}
    assert "export the cells" in first_problem("rivers.geojson", cells(river))
