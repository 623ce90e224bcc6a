"""`scribe serve` and `scribe worker`."""

import gc
import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter, validators

from scribe.core.errors import SetupError

if TYPE_CHECKING:
    from fastapi import FastAPI
    from sqlalchemy import Engine

Port = Annotated[int, Parameter(validator=validators.Number(gte=0, lte=65535))]

_until_exit = ExitStack()


def serve(
    *,
    host: str = "127.0.0.1",
    port: Port = 8080,
    workers: Annotated[int, Parameter(validator=validators.Number(gte=1))] = 1,
) -> None:
    """Start the database if it is the embedded one, migrate it, and serve.

    Args:
        host: The address to listen on.
        port: The port to listen on.
        workers: How many processes answer requests.
    """
    with _listen(host, port) as listener, _until_exit:
        with _without_collecting():
            engine = _start_process()

            import uvicorn
            from uvicorn.supervisors import Multiprocess

            from scribe.accounts.registration import setup_path
            from scribe.core.database import open_session

        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        with open_session(engine) as db, db.begin():
            setup = setup_path(db)
        config = uvicorn.Config(
            f"{__name__}:app_of_child" if workers > 1 else lambda: _app(engine),
            factory=True,
            workers=workers,
            ws="none",
            log_config=None,
            access_log=False,
            timeout_keep_alive=120,
            timeout_graceful_shutdown=5,
            timeout_worker_healthcheck=60,
        )
        print(f"Scribe is at {url}", flush=True)
        if setup:
            print(f"Create the first admin at {url}{setup}", flush=True)
        if workers > 1:
            Multiprocess(config, [listener]).run()
        else:
            uvicorn.Server(config).run([listener])


def worker() -> None:
    """Run jobs and embed records, without serving. For servers that have SCRIBE_BACKGROUND_WORK=false."""
    os.environ["SCRIBE_BACKGROUND_WORK"] = "true"
    with _until_exit:
        engine = _start_process()

        import asyncio

        from scribe.main import background_work

        async def work() -> None:
            stopping = asyncio.Event()
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
            async with background_work(engine):
                print("The worker is running.", flush=True)
                await stopping.wait()

        asyncio.run(work())


def app_of_child() -> FastAPI:
    return _app(_until_exit.enter_context(_database()))


def _start_process() -> Engine:
    for stop in (signal.SIGTERM, signal.SIGHUP):  # as Ctrl-C does, so that the database is stopped
        signal.signal(stop, lambda *_: sys.exit())
    return _until_exit.enter_context(_database())


def _database() -> AbstractContextManager[Engine]:
    from scribe.core.database import open_database
    from scribe.core.logs import configure_logging
    from scribe.core.settings import settings

    configure_logging(as_json=settings().log_format == "json")
    return open_database()


def _app(engine: Engine) -> FastAPI:
    with _without_collecting():
        from scribe.main import create_app

        return create_app(engine)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Starting makes many objects and no garbage, and none of them ever needs another look."""
    gc.disable()
    yield
    gc.freeze()
    gc.enable()


def _listen(host: str, port: int) -> socket.socket:
    """Bound before anything slow starts. It refuses connections until the server listens on it."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
    try:
        listener.bind((host, port))
    except OSError as error:
        raise SetupError(
            f"Cannot listen on {host}:{port} ({error.strerror}): choose another --port or --host."
        ) from None
    return listener
