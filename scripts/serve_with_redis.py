"""Runs a durable local Redis and `errante serve` on it, and stops both together.

Usage: serve_with_redis.py FOLDER PORT [OPTION OF SERVE]...
"""

import fcntl
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from server.store.streams.safety import SETTINGS

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def is_serving(folder: Path, port: int) -> bool:
    """Whether the Redis of this very folder answers on the port, with its data loaded."""
    once = Retry(NoBackoff(), 0)
    try:
        with Redis("127.0.0.1", port, socket_timeout=1, retry=once, protocol=2) as client:
            return bool(client.ping()) and client.config_get("dir") == {"dir": str(folder)}
    except RedisError:
        return False


@contextmanager
def local_redis(folder: Path, port: int) -> Iterator[None]:
    if is_serving(folder, port):
        print(f"Using the Redis that already runs on port {port}.", flush=True)
        yield
        return

    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    log = folder / "redis.log"
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    for name, value in SETTINGS.items():
        command += [f"--{name}", value]
    with log.open("ab") as output:
        # Two on one folder would ruin it. Redis inherits this lock and holds it while it lives.
        try:
            fcntl.flock(output, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            sys.exit(f"A Redis already uses {folder}, but does not answer on port {port}.")
        # In a session of its own it misses Ctrl-C, and outlives the server's last appends.
        redis = subprocess.Popen(command, cwd=folder, stdout=output, start_new_session=True)
    try:
        while not is_serving(folder, port):
            if redis.poll() is not None:
                sys.exit(f"Redis did not start. If port {port} is taken, set REDIS_PORT. See {log}")
            time.sleep(0.05)
        print(f"Redis is at redis://127.0.0.1:{port}, with its data in {folder}.", flush=True)
        yield
    finally:
        redis.terminate()
        redis.wait()


def serve(port: int, options: list[str]) -> int:
    errante = Path(sys.executable).with_name("errante")
    command = [str(errante), "serve", "--redis", f"redis://127.0.0.1:{port}", *options]
    server = subprocess.Popen(command, start_new_session=True)
    for stop in STOP_SIGNALS:
        signal.signal(stop, lambda *_: server.terminate())
    return server.wait()


def main() -> int:
    folder, port, *options = sys.argv[1:]
    for stop in STOP_SIGNALS:
        signal.signal(stop, lambda *_: sys.exit(1))
    with local_redis(Path(folder).resolve(), int(port)):
        return serve(int(port), options)


if __name__ == "__main__":
    sys.exit(main())
