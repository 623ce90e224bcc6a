"""`scribe demo`."""

import os
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from string import Template

from scribe.cli.remote import Connection, server
from scribe.cli.server import Port
from scribe.core.errors import SetupError

_EMAIL = "demo@example.com"


def demo(*, port: Port = 8081) -> None:
    """Serve a throw-away instance with a sample project, until Ctrl-C. Your own data is not touched.

    Args:
        port: The port to listen on.
    """
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda *_: sys.exit())
    password = secrets.token_urlsafe(9)
    with suppress(KeyboardInterrupt), _instance(port) as (process, url, token):
        connection = Connection(url, _set_up(process, url, token, password))
        _fill(connection)
        # Cookies ignore ports, so under another name this sign-in leaves that of a real instance alone.
        print(f"The demo is at {url.replace('127.0.0.1', 'localhost')}")
        print(f"Sign in as {_EMAIL}, with the password {password}")
        print(f"Or try: SCRIBE_URL={url} SCRIBE_API_KEY={connection.api_key} scribe search charged twice")
        print("Ctrl-C stops it, and deletes all that it holds.", flush=True)
        process.wait()


@contextmanager
def _instance(port: int) -> Iterator[tuple[subprocess.Popen[str], str, str]]:
    """The server's process, its URL and its setup token. It shares only downloads with the real instance."""
    from scribe.core.settings import settings

    real = settings()
    installed = real.home / "postgres/bin"
    with tempfile.TemporaryDirectory(prefix="scribe-demo-") as home:
        environment = {name: value for name, value in os.environ.items() if not name.upper().startswith("SCRIBE_")} | {
            "SCRIBE_HOME": home,
            "SCRIBE_CACHE_DIR": str(real.cache_dir),
            "SCRIBE_POSTGRES_BIN": str(real.postgres_bin or (installed if os.access(installed, os.X_OK) else "")),
        }
        command = [sys.executable, "-m", "scribe", "serve", "--port", str(port)]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True, process_group=0) as process:
            try:
                assert process.stdout
                url, link = (process.stdout.readline().strip().rpartition(" ")[2] for _ in range(2))
                if not link:
                    raise SetupError("The demo's server did not start.")
                yield process, url, link.rpartition("token=")[2]
            finally:
                process.terminate()
                process.wait()


def _set_up(process: subprocess.Popen[str], url: str, token: str, password: str) -> str:
    """Make the account as a browser would, and return a key."""
    import httpx2

    with httpx2.Client(base_url=url, timeout=60, trust_env=False) as browser:
        while process.poll() is None:
            with suppress(httpx2.ConnectError):
                account = {"token": token, "email": _EMAIL, "password": password, "name": "Demo"}
                browser.post("/api/auth/setup", json=account).raise_for_status()
                return str(browser.post("/api/api-keys", json={"name": "Demo", "scope": "write"}).json()["key"])
            time.sleep(0.2)
    raise SetupError("The demo's server did not start.")


def _fill(connection: Connection) -> None:
    import yaml

    known = {"next_week": str((datetime.now(UTC) + timedelta(days=7)).date())}
    with server(connection) as client:
        for step in Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8").split("\n---\n"):
            fields = yaml.safe_load(Template(step).substitute(known))
            (method, path), name = fields.pop("route").split(), fields.pop("as", None)
            reply = client.request(method, path, json=fields).json()
            if name:
                known[name] = reply["id"]
