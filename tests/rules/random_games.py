"""Scenarios and commands for games played at random."""

from hypothesis import strategies as st
from msgspec.structs import replace

from events import commands as do
from events.scenario import CoinPlace, Sheet
from tests.rules.given import AXE, DAGGER, HERB, PURSE, ROPE, SWORD, TERRAIN, loose, scenario

KITS = [(), (DAGGER, PURSE), (SWORD, HERB, loose(DAGGER)), (AXE, ROPE)]
FEATS = ["improved_grapple", "improved_disarm", "improved_unarmed_strike"]


def own(items, owner):
    return tuple(replace(item, id=f"{owner}-{item.id}") for item in items)


def sheets(name, **fixed):
    fields = {
        "eido": st.sampled_from([7, 7, 7, 3, 10]),
        "size": st.sampled_from(["medium", "small", "large", "tiny"]),
        "windborne": st.booleans(),
        "home": st.sampled_from([3, None, 9]),
        "strength": st.integers(6, 18),
        "dexterity": st.integers(6, 18),
        "base_attack": st.sampled_from([6, 0, 11]),
        "hit_points": st.sampled_from([30, 9, 60]),
        "swim": st.sampled_from([None, 2]),
        "feats": st.sets(st.sampled_from(FEATS)).map(lambda feats: tuple(sorted(feats))),
        "items": st.sampled_from([own(kit, name) for kit in KITS]),
    }
    return st.builds(Sheet, st.just(name), **fields | {k: st.just(v) for k, v in fixed.items()})


scenarios = st.builds(
    scenario,
    sheets("a"),
    sheets("b"),
    sheets("c"),
    sheets("thief", npc=True),
    sheets("spare", npc=True, reserve=True),
    coins=st.just((CoinPlace(7), CoinPlace(), CoinPlace(terrain=("land",)))),
    event_roll=st.booleans(),
    goal=st.sampled_from(["open", "together", "race"]),
    drowning=st.sampled_from(["rescue", "final"]),
    pin_ends=st.sampled_from(["turn_end", "turn_start"]),
    pinned_dexterity_zero=st.booleans(),
    round_limit=st.sampled_from([None, 12]),
)

_EAGERNESS = {do.Grapple: 8, do.Pin: 12, do.BreakPin: 12, do.Rescue: 8, do.Gag: 5, do.EndTurn: 2}
_RELUCTANCE = {do.Orders: 0.1, do.Cast: 0.2, do.Drop: 0.1}


def choose(source, offers):
    """Leans towards grapples, where the rules are thickest."""
    weights = [(_EAGERNESS | _RELUCTANCE).get(type(offer.command), 1) for offer in offers]
    return source.choices(offers, weights)[0].command


def any_overrule(source, game, serial):
    """It may well be refused."""
    one, other = source.choices(["a", "b", "c", "thief", "spare"], k=2)
    eido = source.choice(list(TERRAIN))
    return source.choice(
        [
            do.Gust(one),
            do.Place(one, eido, source.choice([None, "air", "adrift", "swimming", "ground"])),
            do.Place(one, 7),
            do.Place(one, 11, "adrift"),
            do.Place(one, 10, "air"),
            do.MarkAway(game.turn.character or one, away=game.turn.character is not None),
            do.Heal(one, source.randint(1, 20)),
            do.Harm(one, source.randint(1, 40), nonlethal=source.random() < 0.5),
            do.AddCharacter(Sheet(one, eido, reserve=source.random() < 0.5)),
            do.RemoveCharacter(one),
            do.Give(one, replace(SWORD, id=f"gift-{serial}")),
            do.EndHold(one, other),
            do.SetOrder(tuple(source.sample(game.order, len(game.order)))),
            do.RollInitiative(),
            do.SkipTurn(),
            do.MarkAway(one, away=source.random() < 0.5),
            do.Pause(),
        ]
    )


def any_action(source, game, character):
    """A command made up without a look at `actions`."""
    target = source.choice(game.order)
    items = [item for owner in game.characters.values() for item in owner.items]
    item = source.choice([*items, *game.lying, "nothing"])
    flag = source.random() < 0.5
    aimed = [do.Grapple, do.Pin, do.BreakPin, do.UseWeapon, do.Rescue, do.Attack]
    handling = [do.Draw, do.Stow, do.Drop, do.Take, do.Retrieve]
    return source.choice(
        [
            *(kind(character, target) for kind in aimed),
            *(kind(character, item) for kind in handling),
            do.Attack(character, target, item),
            do.Disarm(character, target, item, flag),
            do.Damage(character, target, flag),
            do.MoveGrapple(character, source.choice(list(TERRAIN))),
            do.Move(character, (source.choice(list(TERRAIN)),)),
            do.Gag(character, flag),
        ]
    )
