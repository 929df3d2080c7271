"""A real `errante serve` process on a free loopback port."""

import os
import subprocess
import sys
import time
import urllib.error
import urllib.request

from tests.support.redis_server import free_port

HOST_KEY = "the-host-key-of-the-tests"
ERRANTE = [sys.executable, "-m", "errante"]


def clean_environment(**variables):
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("ERRANTE_")}
    return inherited | variables


def run_errante(*arguments, stdin=None, **variables):
    return subprocess.run(
        [*ERRANTE, *map(str, arguments)],
        env=clean_environment(**variables),
        input=stdin or "",
        capture_output=True,
        text=True,
        timeout=100,
    )


class ServerProcess:
    """Keeps its port and its store across restarts. Its output goes to a file in `folder`."""

    def __init__(self, folder, *arguments, redis=None, key=HOST_KEY, rate_limit=0):
        folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.key = key
        self.store_arguments = ["--redis", redis] if redis else ["--data", str(folder / "data")]
        self._arguments = [*self.store_arguments, "--rate-limit", rate_limit, *arguments]
        self._output = folder / f"server-{self.port}.log"
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        environment = clean_environment(**({"ERRANTE_HOST_KEY": self.key} if self.key else {}))
        command = [*ERRANTE, "serve", "--port", self.port, *self._arguments]
        with self._output.open("ab") as output:
            self.process = subprocess.Popen(
                list(map(str, command)), env=environment, stdout=output, stderr=output
            )
        deadline = time.monotonic() + 60
        while self.get("/healthz")[0] != 200:
            assert self.process.poll() is None, self.output()
            assert time.monotonic() < deadline, self.output()
            time.sleep(0.02)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        """Asks it to stop, and returns its exit code."""
        self.process.terminate()
        return self.process.wait(timeout=30)

    def restart(self):
        self.kill()
        self.start()

    def output(self):
        return self._output.read_text()

    def get(self, path):
        """The status and the body; status 0 if nothing listens."""
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with opener.open(self.url + path, timeout=30) as response:
                return response.status, response.read()
        except urllib.error.HTTPError as error:
            return error.code, error.read()
        except OSError:
            return 0, b""
