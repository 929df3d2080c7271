"""The scenarios that come with Errante: every TOML file in this folder."""

from pathlib import Path

from events.scenario import Scenario
from server.scenarios.files import load_scenario
from server.scenarios.problems import closest, quoted, unreadable

_FOLDER = Path(__file__).parent


def bundled_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


def bundled_path(name: str) -> Path:
    """A name is looked up in the list, and so is never taken as a path."""
    names = bundled_names()
    if name not in names:
        guess = closest(name, names)
        advice = f"did you mean {guess!r}?" if guess else "use one of " + ", ".join(names)
        raise unreadable("scenario", f"no bundled scenario is named {quoted(name)}", advice)
    return _FOLDER / f"{name}.toml"


def bundled_scenario(name: str) -> Scenario:
    """Raises `ScenarioError` if there is none of that name."""
    return load_scenario(bundled_path(name)).scenario
