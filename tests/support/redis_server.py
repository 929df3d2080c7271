"""A real redis-server on a free loopback port."""

import shutil
import socket
import subprocess
import time
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

DURABLE = ("--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction")
START_SECONDS = 30


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


class RedisServer:
    """Durable unless `arguments` say otherwise. As a context manager, it starts and is killed."""

    def __init__(self, folder, *arguments, password=None):
        self.folder = Path(folder)
        self.arguments = [str(argument) for argument in arguments]
        self.password = password
        self.port = None
        self.process = None

    @property
    def url(self):
        login = f":{self.password}@" if self.password else ""
        return f"redis://{login}127.0.0.1:{self.port}"

    def client(self, **options):
        """A plain blocking client, for looking behind the store's back."""
        never_again = Retry(NoBackoff(), 0)
        return redis.Redis(
            "127.0.0.1", self.port, password=self.password, protocol=2, retry=never_again, **options
        )

    def call(self, *command):
        with self.client() as client:
            return client.execute_command(*command)

    def start(self):
        """Returns once it answers. A later start has the same folder and port."""
        program = shutil.which("redis-server")
        if program is None:
            raise RuntimeError("redis-server is not installed. `make test` installs it.")
        self.folder.mkdir(parents=True, exist_ok=True)
        log = self.folder / "redis.log"
        chosen_port = self.port
        for _ in range(5):  # Another process may take the port before Redis does.
            self.port = chosen_port or free_port()
            with log.open("ab") as output:
                self.process = subprocess.Popen(
                    [program, *self.command_line()], stdout=output, stderr=output, cwd=self.folder
                )
            if self._comes_up():
                return self
        raise RuntimeError(f"redis-server did not start:\n{log.read_text()}")

    def command_line(self):
        login = ["--requirepass", self.password, "--masterauth", self.password]
        return [
            *("--bind", "127.0.0.1", "--port", str(self.port), "--save", ""),
            *("--repl-diskless-sync-delay", "0"),
            *DURABLE,
            *(login if self.password else []),
            *self.arguments,
        ]

    def kill(self):
        if self.process is not None:
            self.process.kill()
            self.process.wait()
            self.process = None

    def restart(self):
        self.kill()
        return self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def _comes_up(self):
        deadline = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                with self.client(socket_timeout=1) as client:
                    if client.ping() and client.info("server")["process_id"] == self.process.pid:
                        return True
            except redis.RedisError:
                pass
            time.sleep(0.01)
        self.kill()
        return False


class SentinelServer(RedisServer):
    """A Sentinel that watches `master` under the name `SERVICE`, and fails over quickly."""

    SERVICE = "errante"

    def __init__(self, folder, master, *, quorum=1, down_after_ms=500, password=None):
        super().__init__(folder, password=password)
        self.settings = [
            f"sentinel monitor {self.SERVICE} 127.0.0.1 {master.port} {quorum}",
            f"sentinel down-after-milliseconds {self.SERVICE} {down_after_ms}",
            f"sentinel failover-timeout {self.SERVICE} 3000",
        ]
        if master.password:
            self.settings.append(f"sentinel auth-pass {self.SERVICE} {master.password}")
        if password:
            self.settings.append(f"requirepass {password}")

    def command_line(self):
        file = self.folder / "sentinel.conf"
        if not file.exists():  # Sentinel keeps what it has learnt in this file.
            file.write_text("\n".join(self.settings) + "\n")
        return [str(file), "--sentinel", "--bind", "127.0.0.1", "--port", str(self.port)]

    def master_port(self):
        _, port = self.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self.SERVICE)
        return int(port)
