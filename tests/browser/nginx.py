"""A real nginx that serves the game under a sub-path, and nothing anywhere else."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager, suppress

from tests.support.redis_server import free_port

CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path temp;
    proxy_temp_path temp;
    fastcgi_temp_path temp;
    uwsgi_temp_path temp;
    scgi_temp_path temp;
    server {{
        listen 127.0.0.1:{port};
        location / {{ return 404; }}
        location {path} {{
            proxy_pass http://127.0.0.1:{upstream}/;
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection "upgrade";
        }}
    }}
}}
"""


@asynccontextmanager
async def nginx_at_sub_path(folder, path, upstream):
    """Gives the URL of the sub-path."""
    program = shutil.which("nginx", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
    assert program is not None, "This test needs nginx on the PATH."
    port = free_port()
    (folder / "nginx.conf").write_text(CONFIG.format(port=port, path=path, upstream=upstream))
    nginx = await asyncio.create_subprocess_exec(
        program, "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"
    )
    try:
        async with asyncio.timeout(30):
            while not await _is_listening(port):
                assert nginx.returncode is None, "nginx did not start."
                await asyncio.sleep(0.05)
        yield f"http://127.0.0.1:{port}{path}"
    finally:
        with suppress(ProcessLookupError):
            nginx.terminate()
        await nginx.wait()


async def _is_listening(port):
    try:
        _, writer = await asyncio.open_connection("127.0.0.1", port)
    except OSError:
        return False
    writer.close()
    return True
