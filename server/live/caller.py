"""Who is on the other end of a connection, as far as they have shown."""

import hmac

from projections.table import Seat, TableState
from server.ledger.keys import seat_with
from server.ledger.loading import DamagedTable
from server.live.follower import Follower
from server.live.node import Node
from server.live.table import LiveTable
from server.live.uploads import UploadedFile
from server.live.wire import Wire
from server.rules.refusal import Refusal


class Caller:
    def __init__(self, node: Node, wire: Wire) -> None:
        self.node = node
        self.wire = wire
        self.follower: Follower | None = None
        self.table: LiveTable | None = None
        self.upload: UploadedFile | None = None
        self._is_host = False

    @property
    def is_known(self) -> bool:
        return self._is_host or self.follower is not None

    def require_host(self, key: str) -> None:
        """A host key may be a weak one, so past the limit even the right guess is refused."""
        guesses = self.node.wrong_keys
        if not self._is_host and guesses.exhausted(self.wire.address):
            raise Refusal("rate_limited", "protocol_too_many_guesses")
        if not hmac.compare_digest(key.encode(), self.node.host_key.encode()):
            self._is_host = False
            guesses.count(self.wire.address)
            raise Refusal("unauthorized", "protocol_unauthorized")
        self._is_host = True

    async def find_seat(self, table_id: str, token: str) -> tuple[LiveTable, Seat]:
        try:
            table = await self.node.hall.open(table_id)
        except DamagedTable as damaged:
            if damaged.sound is not None and damaged.sound.secrets is not None:
                self._require_seat(damaged.sound, token)
            raise refusal_for(damaged) from None
        if table is None:
            raise self._wrong_token()
        return table, self._require_seat(table.now, token)

    async def table_for(self, key: str | None, table_id: str | None) -> LiveTable:
        """The table that the host names, or else the joined one if this is its GM. Confirmed."""
        if key is None:
            table, seat = await self.confirmed_seat()
            if seat.role != "gm" or table_id not in (None, table.id):
                raise Refusal("forbidden", "protocol_gm_only")
            return table
        self.require_host(key)
        if table_id is None:
            raise Refusal("invalid", "protocol_table_missing")
        try:
            found = await self.node.hall.open(table_id)
        except DamagedTable as damaged:
            raise refusal_for(damaged) from None
        if found is None:
            raise Refusal("unauthorized", "protocol_unauthorized")
        return found

    def seated(self) -> tuple[LiveTable, Follower]:
        if self.table is None or self.follower is None:
            raise Refusal("unauthorized", "protocol_not_joined")
        return self.table, self.follower

    async def confirmed_seat(self) -> tuple[LiveTable, Seat]:
        """The joined table, caught up with the store, and this connection's seat at it."""
        table, follower = self.seated()
        await table.confirm()
        return table, follower.seat_in(table.now)

    def leave(self) -> None:
        if self.table is not None and self.follower is not None:
            self.table.company.remove(self.follower)

    def uploaded(self) -> UploadedFile:
        if self.upload is None:
            raise Refusal("invalid", "protocol_nothing_uploaded")
        return self.upload

    def discard_upload(self) -> None:
        if self.upload is not None:
            self.upload.close()
            self.upload = None

    def _require_seat(self, table: TableState, token: str) -> Seat:
        seat = seat_with(table, token)
        if seat is None:
            raise self._wrong_token()
        return seat

    def _wrong_token(self) -> Refusal:
        # Tokens cannot be guessed, so a right one always passes: behind a proxy all clients have
        # one address, and a stranger must not be able to lock a table out.
        guesses = self.node.wrong_tokens
        if guesses.exhausted(self.wire.address):
            return Refusal("rate_limited", "protocol_too_many_guesses")
        guesses.count(self.wire.address)
        return Refusal("unauthorized", "protocol_unauthorized")


def refusal_for(damaged: DamagedTable) -> Refusal:
    damage = damaged.damage
    return Refusal("damaged", "protocol_damaged", seq=damage.seq, cause=damage.cause)
