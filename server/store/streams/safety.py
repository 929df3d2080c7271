"""Judges whether a Redis is set up to keep what it confirms."""

from collections.abc import Mapping

SETTINGS = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}
"""The safe value of each setting that matters."""

RISKS = {
    "appendonly": "a restart of Redis loses every move since its last snapshot",
    "appendfsync": "a crash can lose the latest accepted moves",
    "no-appendfsync-on-rewrite": "a crash during a rewrite can lose accepted moves",
    "maxmemory-policy": "Redis may delete what it holds when its memory is full",
}


def weaknesses(settings: Mapping[str, str], *, unguarded_failover: bool) -> list[str]:
    found = [
        f"Redis has {name} {settings[name]}, so {RISKS[name]}. Set {name} {safe}."
        for name, safe in SETTINGS.items()
        if settings.get(name, safe) != safe
    ]
    unread = [f"{name} {safe}" for name, safe in SETTINGS.items() if name not in settings]
    if unread:
        found.append(f"Redis does not show its settings. Check that it has {', '.join(unread)}.")
    if unguarded_failover:
        found.append("A failover can lose the latest accepted moves. Set --wait-replicas.")
    return found
