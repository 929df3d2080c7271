"""The message for one record, as one seat gets it: live, on resuming, or from `history`."""

from msgspec import Raw

from projections.timeline import Step
from projections.view import changes_for, secrets_for
from server.live.replies import Commit


def commit_for(step: Step, seat: str) -> Commit:
    stored = step.reading.stored
    changes, secrets = changes_for(step, seat), secrets_for(step, seat)
    return Commit(stored.seq, stored.hash, Raw(stored.record), changes, secrets)
