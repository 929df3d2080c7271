"""A verdict in words: what was checked and what was not, and never just that all is well."""

from collections.abc import Iterator

from server.audit.verdict import Doubt, Unchecked, Verdict
from server.rules.outcome import RULES_VERSION

_DOUBTS: dict[Doubt, str] = {
    "hidden_command": "a secret command that this export lacks; nothing public came of it",
    "hidden_events": "hidden events that this export lacks; all the rest follows from the rules",
    "rests_on_secret": "possible, but rests on a coin's place or a reserve that is not here",
    "other_rules": f"another rules version; version {RULES_VERSION} gives the same events",
    "other_rules_differ": f"another rules version; version {RULES_VERSION} gives OTHER events",
}


def unchecked_records(verdict: Verdict) -> int:
    return sum(each.records for each in verdict.unchecked)


def in_words(verdict: Verdict, *, strict: bool = False) -> list[str]:
    lines = [conclusion(verdict, strict=strict)]
    if warning := warning_for(verdict):
        lines.append(warning)
    if verdict.count:
        lines += ["", *_extent(verdict), "", *_counts(verdict)]
    return lines


def warning_for(verdict: Verdict) -> str | None:
    """Outcomes that the present rules would not give must never pass in silence."""
    for each in verdict.unchecked:
        if each.reason == "other_rules_differ":
            return (
                f"Take care: {_records(each)} cannot come from the rules of this Errante. The log"
                " puts that down to another version of the rules. Check with that version."
            )
    return None


def conclusion(verdict: Verdict, *, strict: bool = False) -> str:
    if verdict.problem is not None:
        return f"NOT SOUND: {verdict.problem}."
    unchecked = unchecked_records(verdict)
    if not unchecked:
        return f"Sound: all {verdict.count} records were checked in full."
    extent = f"{unchecked} of the {verdict.count} records could not be checked in full"
    if strict:
        first = min(each.first[0] for each in verdict.unchecked)
        return f"NOT PROVEN: no fault was found, but {extent}, first record {first}."
    return f"Sound as far as it could be checked: {extent}."


def _extent(verdict: Verdict) -> Iterator[str]:
    yield f"Records 1 to {verdict.count}, as seat {verdict.audience!r} reads them."
    yield f"Hash of record {verdict.count}: {verdict.head}"
    if verdict.receipt is not None:
        yield f"The --head is that of record {verdict.receipt}: nothing up to it has changed."
    elif verdict.problem is None:
        yield "Only a hash kept from the game, given as --head, rules out a rewritten history."


def _counts(verdict: Verdict) -> Iterator[str]:
    records, dice, secrets = verdict.records, verdict.dice, verdict.secrets
    yield "Records"
    yield _row(records.verified, "verified: the rules give the same events")
    yield _row(unchecked_records(verdict), "could not be checked in full")
    for each in verdict.unchecked:
        yield f"{'':>10}{_records(each)}: {_DOUBTS[each.reason]}"
    yield _row(records.overruled, "overruled by the GM")
    yield _row(records.voided, f"voided (rewinds: {records.rewinds})")
    yield _row(records.rekeyed, "rekeyed: a Rekey, a fork or an import started new dice")
    yield "Dice"
    yield _row(dice.verified, "verified against their keys and commitments")
    yield _row(dice.physical, "physical: rolled at a real table, and taken on trust")
    yield _row(dice.secret, f"secret, of which the store's secret proves {dice.secret_verified}")
    yield _row(dice.voided, "voided by a rewind, and still in the log")
    yield "Hidden events and commands"
    yield _row(secrets.verified, "verified against their digests")
    yield _row(secrets.lacking, "secret: this export has only their digests")


def _row(count: int, meaning: str) -> str:
    return f"{count:>8}  {meaning}"


def _records(unchecked: Unchecked) -> str:
    more = unchecked.records - len(unchecked.first)
    listed = ", ".join(map(str, unchecked.first)) + (f" and {more} more" if more else "")
    return f"record {listed}" if unchecked.records == 1 else f"records {listed}"
