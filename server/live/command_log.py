"""The line in the log, and the count in the metrics, that each answered command gets."""

from structlog.typing import FilteringBoundLogger

from server.live import metrics
from server.live.replies import Accepted, Refused

Answered = tuple[FilteringBoundLogger, Accepted | Refused]


def log_commands(answered: list[Answered]) -> None:
    """Logs no command's content, nor its type: either may be a secret."""
    accepted = 0
    for log, reply in answered:
        if isinstance(reply, Accepted):
            accepted += 1
            log.info("command accepted", command_id=reply.id, seq=reply.seq)
        else:
            metrics.count_commands(reply.code, 1)
            log.info("command refused", command_id=reply.id, code=reply.code)
    if accepted:
        metrics.count_commands("accepted", accepted)
