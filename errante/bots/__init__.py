"""Bots that play through the public client."""


async def play_seat(url: str, table: str, token: str, *, pause: float = 0.0) -> None:
    raise NotImplementedError
