"""The board and the characters of the worked examples in the rules."""


def islet(motion="ground", coins=(), characters=(), **options):
    pip = {"id": "pip", "eido": 7, "size": "tiny", "windborne": True, "motion": motion}
    ana = {"id": "ana", "eido": 3, "base_attack": 6, "strength": 14}
    bran = {"id": "bran", "eido": 3, "base_attack": 2, "strength": 12, "dexterity": 14}
    return {
        "name": "Islet",
        "options": {"event_roll": False} | options,
        "coins": list(coins),
        "eidos": [
            {"number": 7, "terrain": "cliff", "neighbours": [3, 9, 10]},
            {"number": 3, "terrain": "land"},
            {"number": 9, "terrain": "land"},
            {"number": 10, "terrain": "sea", "neighbours": [11]},
            {"number": 11, "terrain": "sea"},
        ],
        "characters": [
            pip | {"home": 9},
            ana | {"home": 9},
            bran | {"armour": 3, "hit_points": 20, "home": 9},
            *characters,
        ],
    }
