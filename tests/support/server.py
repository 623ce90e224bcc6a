"""A real Scribe process, with its own PostgreSQL."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

import httpx2
from pwdlib.hashers.argon2 import Argon2Hasher
from sqlalchemy import NullPool, create_engine
from sqlmodel import Session

from scribe.accounts import keys
from scribe.accounts.models import User
from scribe.accounts.schemas import KeyCreate
from scribe.accounts.service import add_user
from scribe.core.postgres import EmbeddedPostgres
from scribe.core.settings import Settings
from tests.support import downloads
from tests.support.client import PASSWORD, Client

# Shared with the tests' own process, which runs some jobs itself.
SECRET_KEY = os.environ["SCRIBE_SECRET_KEY"] = "a key for tests, and for nothing else"
os.environ["SCRIBE_HOME"] = str(downloads.CACHE / "scratch")  # or it would use the developer's own
QUICK_HASH = Argon2Hasher(time_cost=1, memory_cost=64).hash(PASSWORD)  # a real one takes longer than most tests


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still not true after {seconds} s"
        time.sleep(0.05)
    return result


class Server:
    """Use it as a context manager, which removes its data unless that is in `kept_home`. `start` runs it."""

    def __init__(self, kept_home=None, **env):
        self.is_kept = kept_home is not None
        self.home = kept_home or Path(tempfile.mkdtemp(prefix="scribe test "))
        self.log = self.home / "server.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("SCRIBE_")}
        self.env = (
            inherited
            | downloads.environment()
            | {"SCRIBE_HOME": str(self.home), "SCRIBE_SECRET_KEY": SECRET_KEY, "AWS_EC2_METADATA_DISABLED": "true"}
            | env
        )
        self.process = None

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.stop()
        if failure and self.log.exists():
            print(self.log.read_text()[-5000:], file=sys.stderr)
        if pid := self.postgres_pid():
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGQUIT)
        if not self.is_kept:
            shutil.rmtree(self.home, ignore_errors=True)

    def start(self, *args):
        command = [sys.executable, "-m", "scribe", "serve", "--port", str(self.port), *args]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, env=self.env, stdout=log, stderr=log, cwd=self.home)
        eventually(self._is_up, 180)
        return self

    def _is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(httpx2.TransportError):
            return httpx2.get(f"{self.url}/api/health", verify=False).is_success

    def stop(self, how=signal.SIGINT):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait(60)

    def cli(self, *args, stdin="", **env):
        command = [sys.executable, "-m", "scribe", *map(str, args)]
        return subprocess.run(
            command, env=self.env | env, input=stdin, capture_output=True, text=True, timeout=300, check=False
        )

    def postgres_pid(self):
        with suppress(FileNotFoundError):
            return int((self.home / "database/data/postmaster.pid").read_text().split()[0])

    def setup_token(self):
        return re.findall(r"token=(\S+)", self.log.read_text())[-1]

    @cached_property
    def engine(self):
        return create_engine(EmbeddedPostgres(Settings(home=self.home)).url(), poolclass=NullPool)

    @contextmanager
    def database(self):
        """For setting up what no operation can, such as an old date."""
        with Session(self.engine, expire_on_commit=False) as db, db.begin():
            yield db

    def new_user(self, name="Tester", *, admin=False):
        """A client with a write key. Tests keep apart by using their own users."""
        user = User(email=f"{uuid.uuid4().hex[:12]}@example.com", name=name, password_hash=QUICK_HASH, is_admin=admin)
        with self.database() as db:
            add_user(db, user)
        return self.new_key(user, "write")

    def new_key(self, user, scope):
        with self.database() as db:
            return Client(self.url, user, keys.create_key(db, user.id, KeyCreate(name="test", scope=scope)).key)
