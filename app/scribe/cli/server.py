"""`scribe serve`."""

import signal
import socket
import sys
from typing import Annotated

from cyclopts import Parameter, validators

from scribe.core.errors import SetupError


def serve(
    *,
    host: str = "127.0.0.1",
    port: Annotated[int, Parameter(validator=validators.Number(gte=0, lte=65535))] = 8080,
) -> None:
    """Start the database if it is the embedded one, migrate it, and serve.

    Args:
        host: The address to listen on.
        port: The port to listen on.
    """
    listener = _listen(host, port)
    for stop in (signal.SIGTERM, signal.SIGHUP):  # as Ctrl-C does, so that the database is stopped
        signal.signal(stop, lambda *_: sys.exit())

    import uvicorn

    from scribe.accounts.registration import setup_path
    from scribe.core.database import open_database, open_session
    from scribe.core.logs import configure_logging
    from scribe.core.settings import settings
    from scribe.main import create_app

    configure_logging(as_json=settings().log_format == "json")
    with listener, open_database() as engine:
        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        with open_session(engine) as db, db.begin():
            setup = setup_path(db)
        config = uvicorn.Config(
            create_app(engine), log_config=None, access_log=False, timeout_keep_alive=120, timeout_graceful_shutdown=5
        )
        print(f"Scribe is at {url}", flush=True)
        if setup:
            print(f"Create the first admin at {url}{setup}", flush=True)
        uvicorn.Server(config).run([listener])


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
