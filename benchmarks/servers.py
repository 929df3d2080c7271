"""The servers under test. Each has one core; the load and Redis share another. Loopback only."""

import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from server.store.opening import StoreSettings

HERE = Path(__file__).parent
PEERS_BIN = HERE / ".venv" / "bin"
SERVER_CORE, LOAD_CORE = min(os.sched_getaffinity(0)), max(os.sched_getaffinity(0))
HOST_KEY = secrets.token_hex(16)
SECONDS_TO_START = 60
SECONDS_FOR_A_LOAD = 300

Figures = dict[str, float]


@dataclass(frozen=True)
class Store:
    settings: StoreSettings
    redis_pid: int | None = None


@dataclass(frozen=True)
class Server:
    protocol: str
    port: int
    pid: int
    redis_pid: int | None = None

    def load(self, script: str, *, patience: float = SECONDS_FOR_A_LOAD, **job: object) -> Figures:
        """Runs one of the loads in `load/` against this server."""
        done = subprocess.run(
            on_core(LOAD_CORE, "node", HERE / "load" / f"{script}.mjs"),
            input=json.dumps(vars(self) | {"key": HOST_KEY} | job).encode(),
            stdout=subprocess.PIPE,
            timeout=patience,
            check=True,
        )
        return json.loads(done.stdout)


def on_core(core: int, *command: object) -> list[str]:
    return [str(word) for word in ("taskset", "--cpu-list", core, *command)]


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """On the project's disk, since the system's temporary folder may be in memory."""
    parent = HERE.parent / "build"
    parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="bench-", dir=parent) as folder:
        yield Path(folder)


@contextmanager
def embedded_store() -> Iterator[Store]:
    with scratch_folder() as folder:
        yield Store(StoreSettings(data=folder))


@contextmanager
def redis_store() -> Iterator[Store]:
    port = _free_port()
    with scratch_folder() as folder:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--dir", folder]
        command += ["--save", "", "--appendonly", "yes", "--appendfsync", "always"]
        command += ["--auto-aof-rewrite-percentage", 0]
        with _listening(on_core(LOAD_CORE, *command), port, {}) as pid:
            yield Store(StoreSettings(redis=f"redis://127.0.0.1:{port}"), pid)


@contextmanager
def errante(store: Store) -> Iterator[Server]:
    """The real command with its defaults, but for the limit on requests a second."""
    port, settings = _free_port(), store.settings
    command = [sys.executable, "-m", "errante", "serve", "--port", port, "--rate-limit", 0]
    command += ["--redis", settings.redis] if settings.redis else ["--data", settings.data]
    with _listening(on_core(SERVER_CORE, *command), port, {"ERRANTE_HOST_KEY": HOST_KEY}) as pid:
        yield Server("errante", port, pid, store.redis_pid)


@contextmanager
def errante_on(new_store: AbstractContextManager[Store]) -> Iterator[Server]:
    with new_store as store, errante(store) as server:
        yield server


@contextmanager
def peer(protocol: str, script: str) -> Iterator[Server]:
    port = _free_port()
    command = on_core(SERVER_CORE, "node", HERE / "peers" / script, port)
    with _listening(command, port, {"NODE_ENV": "production"}) as pid:
        yield Server(protocol, port, pid)


CONTENDERS = {
    "boardgame.io": lambda: peer("bgio", "bgio-server.cjs"),
    "Errante on Redis": lambda: errante_on(redis_store()),
    "Colyseus": lambda: peer("colyseus", "colyseus-server.mjs"),
    "Errante, embedded": lambda: errante_on(embedded_store()),
}


@contextmanager
def _listening(command: Sequence[str], port: int, variables: Mapping[str, str]) -> Iterator[int]:
    """The process's id, once it takes connections. Its log goes to a real file."""
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("ERRANTE_")}
    with scratch_folder() as folder, (folder / "log").open("wb") as log:
        process = subprocess.Popen(command, stdout=log, env={**inherited, **variables})
        try:
            deadline = time.monotonic() + SECONDS_TO_START
            while not _is_open(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise SystemExit(f"This did not start: {' '.join(command)}")
                time.sleep(0.05)
            yield process.pid
        finally:
            process.kill()
            process.wait()


def _is_open(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _free_port() -> int:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]
