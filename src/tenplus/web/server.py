"""Starting and stopping the server, in one process or several."""

from __future__ import annotations

import errno
import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, closing, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

import uvicorn

from tenplus.errors import TenplusError
from tenplus.tables.database import Database
from tenplus.tables.database.backups import GAMES_FOLDER
from tenplus.tables.hall import HOST, Hall
from tenplus.web.addresses import lan_addresses
from tenplus.web.app import IDLE_SECONDS, Beside, create_app
from tenplus.web.live import MAX_SOCKET_MESSAGE
from tenplus.web.site import Site
from tenplus.web.wire import Wire
from tenplus.workshop.library import Library

USUAL_PORT = 8710
MAX_CONNECTIONS = 15_000
GRACE_SECONDS = 5

_log = logging.getLogger("tenplus")


@dataclass(frozen=True)
class Settings:
    data: Path
    database: str = ""
    port: int | None = None
    lan: bool = False
    public_url: str = ""
    games: Sequence[str] = ()
    workers: int = 1
    idle: float = IDLE_SECONDS
    log_level: str = "info"
    link: bool = True
    # Another front end, for each worker to run. It is given the hall, and a way to ask how links begin just now.
    companion: Callable[[Hall, Callable[[], str]], AbstractAsyncContextManager[Any]] | None = None

    def hall(self) -> Hall:
        library = Library(self.data / GAMES_FOLDER, self.games)
        return Hall(Database(self.data, self.database), library=library)


def _listen(port: int | None, lan: bool) -> socket.socket:
    for candidate in range(USUAL_PORT, USUAL_PORT + 20) if port is None else [port]:
        try:
            listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", candidate), backlog=2048)
        except OSError as error:
            reason = (
                "is in use" if error.errno == errno.EADDRINUSE else f"can't be used ({os.strerror(error.errno or 0)})"
            )
        else:
            # asyncio sets this only on sockets that it made itself. Without it, small replies wait 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise TenplusError(f"Port {candidate} {reason}. Pick another with --port.")


def _prepare(settings: Settings) -> None:
    # uvicorn sends itself the signal again once it has stopped, which would end the process before the database closes.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    logging.basicConfig(format="%(asctime)s [%(process)d] %(levelname)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    _log.setLevel(settings.log_level.upper())
    if sys.platform != "win32":
        import resource

        # Each open page is an open file, and the usual allowance is 1,024 or fewer.
        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MAX_CONNECTIONS + 1000 if most == resource.RLIM_INFINITY else min(most, MAX_CONNECTIONS + 1000)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))


def serve(settings: Settings) -> None:
    if settings.workers > 1 and not settings.database:
        raise TenplusError("Several workers need PostgreSQL. Add --database postgresql://USER:PASSWORD@HOST/NAME.")
    _prepare(settings)
    with suppress(KeyboardInterrupt), _listen(settings.port, settings.lan) as listener:
        with closing(settings.hall()) as hall:
            site = Site(hall, settings.lan, settings.public_url)
            print(*_banner(settings, hall, site, listener.getsockname()[1]), sep="\n", flush=True)
            if settings.workers == 1:
                return _run(settings, hall, site, listener)
        _supervise(settings, listener)
    return None


def _banner(settings: Settings, hall: Hall, site: Site, port: int) -> list[str]:
    lines = ["tenplus is ready. For the host's link, run 'tenplus link'."]
    if settings.link:
        bases, token = [*([site.public] if site.fixed else ()), f"http://127.0.0.1:{port}"], hall.mint(None, HOST)
        lines = ["tenplus is ready. This link is the host's; keep it to yourself:", ""]
        lines += [*(f"    {base}/host/{token}" for base in bases), ""]
    if site.public:
        lines.append(f"Invites lead to {site.public}, whose tunnel or proxy must lead to port {port} here.")
    elif not site.lan:
        lines.append("Only this computer can connect. To let phones on your network in, start with --lan.")
    elif addresses := lan_addresses():
        lines.append(f"Friends on your network can join by a table's invite link, at {addresses[0]}:{port}.")
    else:
        lines.append("This computer is on no network just now, so nobody else can connect.")
    return [*lines, f"Tables are kept in {hall.database.where}. Stop with Ctrl+C."]


def _run(settings: Settings, hall: Hall, site: Site, listener: socket.socket) -> None:
    def address() -> str:
        local = [*(lan_addresses() if site.lan else ()), "127.0.0.1"][0]
        return site.public or f"http://{local}:{listener.getsockname()[1]}"

    beside: Beside = partial(settings.companion, hall, address) if settings.companion else nullcontext
    config = uvicorn.Config(
        create_app(hall, site, settings.idle, beside),
        log_config=None,
        log_level="warning",
        # Links carry tokens.
        access_log=False,
        server_header=False,
        # Nothing goes by a visitor's address.
        proxy_headers=False,
        limit_concurrency=MAX_CONNECTIONS,
        backlog=2048,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=GRACE_SECONDS,
        ws=Wire,
        ws_max_size=MAX_SOCKET_MESSAGE,
        # Compressing keeps buffers for each page that outweigh its table, and most messages are small.
        ws_per_message_deflate=False,
    )
    # A table with a costly game hands the interpreter on this often.
    sys.setswitchinterval(0.0002)
    # Collecting garbage need not walk all our code. Nor need it walk the newest rows, which soon go by themselves.
    gc.freeze()
    gc.set_threshold(100_000)
    try:
        uvicorn.Server(config).run([listener])
    finally:
        _log.info("Stopped.")


def _work(settings: Settings, listener: socket.socket) -> None:
    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            signal.raise_signal(signal.SIGTERM)

    _prepare(settings)
    threading.Thread(target=follow_parent, daemon=True).start()
    try:
        with suppress(KeyboardInterrupt), closing(settings.hall()) as hall:
            _log.info("This worker has started.")
            _run(settings, hall, Site(hall, settings.lan, settings.public_url), listener)
    except TenplusError as error:
        _log.error("%s", error)
        time.sleep(1)


def _supervise(settings: Settings, listener: socket.socket) -> None:
    """Keeps the workers running. They all take connections from the one socket."""
    workers: list[BaseProcess] = []
    try:
        while True:
            while len(workers) < settings.workers:
                workers.append(multiprocessing.get_context("spawn").Process(target=_work, args=(settings, listener)))
                workers[-1].start()
            wait([worker.sentinel for worker in workers])
            for worker in [worker for worker in workers if not worker.is_alive()]:
                _log.warning("Worker %s has ended (%s), and another takes its place.", worker.pid, worker.exitcode)
                workers.remove(worker)
    finally:
        started = [worker for worker in workers if worker.pid]
        for worker in started:
            worker.terminate()
        for worker in started:
            worker.join(2 * GRACE_SECONDS)
            worker.kill()
