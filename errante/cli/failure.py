"""How a command ends when it cannot do its job."""


class Failure(Exception):
    """An expected error. It is printed as it stands, with no traceback, and the exit code is 1."""
