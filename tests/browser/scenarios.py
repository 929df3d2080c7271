"""Small scenarios for the browser tests."""

EIDOS = [
    {"number": 3, "terrain": "land", "neighbours": [5, 7], "name": "Sheep Walk", "region": "Moor"},
    {"number": 5, "terrain": "land", "neighbours": [9], "name": "Green", "region": "Moor"},
    {"number": 7, "terrain": "cliff", "neighbours": [9, 10]},
    {"number": 9, "terrain": "land"},
    {"number": 10, "terrain": "sea", "neighbours": [11]},
    {"number": 11, "terrain": "reef"},
]
PIP = {"id": "pip", "name": "Pip", "eido": 7, "home": 9, "size": "tiny", "windborne": True}
ANA = {
    "id": "ana",
    "name": "Ana",
    "eido": 5,
    "home": 9,
    "strength": 14,
    "base_attack": 6,
    "hit_points": 24,
}


def scenario(*, characters=(ANA, PIP), coins=(), regions=(), **options):
    """Ana, on the green, goes before Pip, on the cliff. There is no event roll unless asked for."""
    return {
        "name": "Test island",
        "eidos": EIDOS,
        "characters": list(characters),
        "coins": list(coins),
        "regions": list(regions),
        "options": {"event_roll": False, **options},
    }
