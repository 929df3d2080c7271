"""Who may read a hidden event. The GM is part of every audience but the server's."""

GM = "gm"
SERVER = "server"


def of_seat(seat: str) -> str:
    return f"seat:{seat}"


def of_character(character: str) -> str:
    """Whichever seat plays the character, so that its clues go with it when it changes hands."""
    return f"character:{character}"
