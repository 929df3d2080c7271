"""Opens the store that the settings name."""

from pathlib import Path

from msgspec import Struct
from platformdirs import user_data_path

from server.store.port import Store, Unavailable


class StoreSettings(Struct, frozen=True):
    """Redis if `redis` is given; else the embedded store in `data`, or in the user's data folder.

    With `create` off, a store that is not there is an error, and opening writes nothing.
    """

    data: Path | None = None
    redis: str | None = None
    wait_replicas: int = 0
    create: bool = True

    def __repr__(self) -> str:
        # A Redis URL may hold a password.
        return "StoreSettings(redis=...)" if self.redis else f"StoreSettings(data={self.data!r})"


def default_data_folder() -> Path:
    return user_data_path("errante", appauthor=False)


async def open_store(settings: StoreSettings) -> Store:
    """Raises `Unavailable` if that store cannot be used. It never opens another instead."""
    # Each back end is imported on demand: redis-py alone would double a command's start-up time.
    if settings.redis is not None:
        from server.store.streams.store import open_redis

        return await open_redis(settings.redis, settings.wait_replicas, create=settings.create)

    if settings.wait_replicas:
        raise Unavailable("The embedded store has no replicas to wait for. Name a Redis.")

    from server.store.sqlite.store import open_sqlite

    return await open_sqlite(settings.data or default_data_folder(), create=settings.create)
