"""Servers in processes of their own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

TENPLUS = [str(Path(sys.executable).with_name("tenplus"))]
# Where the servers save. The usual temporary folder may be in memory, where a sync costs nothing.
ON_DISK = Path(__file__).parent


@contextmanager
def running(command, pattern, environment=None):
    """The process, once it has printed something that matches, and the match."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield process, next(found for line in process.stdout if (found := re.search(pattern, line)))
        finally:
            process.terminate()


def cpu_seconds(process):
    """On Linux, the processor time of all its threads so far. Elsewhere, 0."""
    if not (stat := Path(f"/proc/{process.pid}/stat")).exists():
        return 0
    user, system = stat.read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


@dataclass
class Server:
    process: subprocess.Popen
    data: str
    port: int
    # The host's.
    token: str
    client: httpx.Client

    def api(self, route, body=None, token=None):
        headers = {"authorization": f"Bearer {token or self.token}"}
        reply = self.client.request("GET" if body is None else "POST", f"/api{route}", json=body, headers=headers)
        assert reply.is_success, reply.text
        return reply.json()


@contextmanager
def tenplus_server(*options):
    """`tenplus serve` on its shipped settings, but quiet, with a new data folder."""
    with TemporaryDirectory(dir=ON_DISK) as folder:
        command = [*TENPLUS, "serve", "--port", "0", "--data", folder, "--log-level", "warning", *options]
        with (
            running(command, r"(http://127\.0\.0\.1:(\d+))/host/(\S+)") as (process, link),
            httpx.Client(base_url=link[1], trust_env=False, follow_redirects=True, timeout=120) as client,
        ):
            yield Server(process, folder, int(link[2]), link[3], client)
