"""What all of one process's connections share."""

from server.live.background import Background
from server.live.bot_seats import BotSeats, RunBot
from server.live.command_log import log_commands
from server.live.gathering import Gathering
from server.live.hall import Hall
from server.live.limits import DEFAULT_RATE_LIMIT, WrongGuesses
from server.live.summaries import Summaries
from server.store.port import Store

IDLE_SECONDS = 30.0


class Node:
    """A `rate_limit` of 0 lifts the limits on requests and on wrong guesses."""

    def __init__(
        self,
        store: Store,
        host_key: str,
        run_bot: RunBot,
        *,
        public_url: str | None = None,
        rate_limit: int = DEFAULT_RATE_LIMIT,
        idle_seconds: float = IDLE_SECONDS,
    ) -> None:
        self.store = store
        self.host_key = host_key
        self.public_url = public_url
        self.rate_limit = rate_limit
        self.stopping = False
        self.requests = Background()
        """What is in flight for clients. Stopping waits for it."""
        self.chores = Background()
        self.hall = Hall(store, self.chores, BotSeats(self.chores, run_bot), idle_seconds)
        self.answered = Gathering(log_commands)
        self.summaries = Summaries(store)
        self.wrong_keys = WrongGuesses(limited=rate_limit > 0)
        self.wrong_tokens = WrongGuesses(limited=rate_limit > 0)
