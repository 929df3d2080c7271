"""A forger's bench: edit an export as JSON, and have every hash and digest worked out again."""

import hmac
import json
from hashlib import sha256


def canonical(value):
    text = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return text.encode(errors="surrogatepass")


def digest(secret):
    return sha256(canonical(secret)).hexdigest()


class Forgery:
    def __init__(self, export):
        self.header, *self.lines = map(json.loads, export.splitlines())

    def record(self, seq):
        return self.lines[seq - 1]["record"]

    def event(self, seq, type):
        return next(event for event in self.record(seq)["events"] if event["type"] == type)

    def secret(self, seq, type):
        return next(s for s in self.lines[seq - 1]["secrets"] if s["event"]["type"] == type)

    def alter_secret(self, seq, type, audience=None, **fields):
        secret = self.secret(seq, type)
        old = digest(secret)
        secret["event"].update(fields)
        secret["audience"] = audience or secret["audience"]
        for part in (self.record(seq).get("command", {}), *self.record(seq)["events"]):
            if part.get("digest") == old:
                part["digest"] = digest(secret)

    def hide(self, seq, event, audience="gm"):
        """The stand-in for a new hidden event, whose body goes beside the record."""
        secret = {"audience": audience, "salt": "00" * 16, "event": event}
        self.lines[seq - 1].setdefault("secrets", []).append(secret)
        return {"type": "Hidden", "digest": digest(secret)}

    def append(self, seat, events, command=None, **fields):
        seq = len(self.lines) + 1
        record = {"seq": seq, "time": 1, "seat": seat, "id": f"forged-{seq:020}", "events": events}
        record |= fields | ({"command": command} if command else {})
        self.lines.append({"seq": seq, "hash": "", "record": record})
        return seq

    def regrind(self, seq, face):
        """Picks another command id, under which the record's key gives this face for its d6."""
        record = self.record(seq)
        for attempt in range(1000):
            record["id"] = f"ground-{attempt:020}"
            key = bytes.fromhex(record["dice"]["key"])
            value = hmac.digest(key, f"{record['id']}:0".encode(), "sha256")[:4]
            if int.from_bytes(value, "big") % 6 + 1 == face:
                record["dice"]["rolls"][0]["face"] = face
                return

    def as_edited(self):
        return b"".join(json.dumps(line).encode() + b"\n" for line in (self.header, *self.lines))

    def rehashed(self):
        previous = "0" * 64
        for line in self.lines:
            line["hash"] = sha256(previous.encode() + canonical(line["record"])).hexdigest()
            previous = line["hash"]
        self.header |= {"count": len(self.lines), "head": previous}
        return self.as_edited()
