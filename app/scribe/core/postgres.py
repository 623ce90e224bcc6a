"""The PostgreSQL server that Scribe runs for itself, on a private socket."""

import fcntl
import hashlib
import logging
import os
import pwd
import secrets
import shutil
import signal
import stat
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import psycopg
from sqlalchemy import URL

from scribe.core import conda
from scribe.core.errors import SetupError
from scribe.core.settings import Settings

log = logging.getLogger(__name__)

PACKAGES = ["postgresql 18.*", "pgvector >=0.8"]
_START_SECONDS = 120
_LONGEST_SOCKET_FOLDER = 85
_CONFIGURATION = {
    "listen_addresses": "",
    "unix_socket_permissions": "0700",
    "fsync": "on",
    "jit": "off",
    "shared_buffers": "512MB",  # takes memory only as the data grows into it
    "io_method": "sync",
    "random_page_cost": "1.1",
    "max_parallel_workers_per_gather": "0",
    "max_logical_replication_workers": "0",
    "autovacuum_naptime": "10s",
    "log_checkpoints": "off",
    # Failed statements and their details would copy records' text into the log.
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
}


class EmbeddedPostgres:
    """Shared by all Scribe processes with the same home: the first starts it, and the last stops it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._home = settings.home
        self._folder = settings.home / "database"
        self._data = self._folder / "data"
        self._password_file = self._folder / "password"
        self._child: subprocess.Popen[bytes] | None = None
        self._sockets = self._folder
        if len(os.fsencode(self._folder)) > _LONGEST_SOCKET_FOLDER or "," in str(self._folder):
            self._sockets = Path("/tmp") / f"scribe-{hashlib.sha256(os.fsencode(self._home)).hexdigest()[:16]}"

    @contextmanager
    def running(self) -> Iterator[URL]:
        try:
            self._make_home()
            users = (self._home / "users.lock").open("a")
        except OSError as error:
            raise SetupError(f"Cannot write to {self._home} ({error.strerror}): set SCRIBE_HOME.") from None
        leaving = threading.Event()
        with users:
            fcntl.flock(users, fcntl.LOCK_SH)
            try:
                self._ensure_started()
                threading.Thread(target=self._supervise, args=(leaving,), daemon=True).start()
                yield self.url()
            finally:
                leaving.set()
                with self._exclusively(), suppress(BlockingIOError):
                    fcntl.flock(users, fcntl.LOCK_UN)
                    fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    self._stop()

    def url(self) -> URL:
        password = self._password_file.read_text()
        query = {"host": str(self._sockets), "port": "5432"}
        return URL.create("postgresql+psycopg", "scribe", password, database="postgres", query=query)

    def dump(self, file: Path) -> None:
        """In the format of `pg_restore`."""
        file.parent.mkdir(0o700, exist_ok=True)
        draft = file.with_suffix(".partial")
        options = ["--format=custom", "--compress=1", "--username=scribe", f"--host={self._sockets}", f"--file={draft}"]
        command = [str(self._programs() / "pg_dump"), *options, "postgres"]
        environment = {"PGPASSWORD": self._password_file.read_text()}
        if subprocess.run(command, env=environment, capture_output=True, text=True, check=False).returncode:
            draft.unlink(missing_ok=True)
            raise SetupError(f"Could not save the database to {file} before upgrading it: check for free space.")
        draft.replace(file)

    def _programs(self) -> Path:
        return self._settings.postgres_bin or conda.install(
            PACKAGES, self._home / "postgres", self._settings.cache_dir / "conda"
        )

    @contextmanager
    def _exclusively(self) -> Iterator[None]:
        with (self._home / "launch.lock").open("a") as launch:
            fcntl.flock(launch, fcntl.LOCK_EX)
            yield

    def _supervise(self, leaving: threading.Event) -> None:
        while not leaving.wait(1):
            if self._postmaster() is None:
                log.warning("PostgreSQL has stopped. Starting it again.")
                try:
                    self._ensure_started(unless=leaving)
                except (SetupError, OSError) as error:  # a full disk must not end the watch
                    log.error("%s", error)

    def _make_home(self) -> None:
        for folder in (*reversed(self._home.parents), self._home):
            if not folder.exists():
                folder.mkdir(exist_ok=True)
                folder.chmod(0o711)
        if os.geteuid() == 0:
            self._home.chmod(self._home.stat().st_mode | stat.S_IXOTH)

    def _account(self) -> pwd.struct_passwd | None:
        """Whom root runs PostgreSQL as, since it refuses to run as root."""
        if os.geteuid() != 0:
            return None
        if self._folder.exists() and (owner := self._folder.stat().st_uid):
            return pwd.getpwuid(owner)
        accounts = {account.pw_name: account for account in pwd.getpwall()}
        return accounts.get("scribe") or accounts.get("postgres") or pwd.getpwnam("nobody")

    def _as_account(self) -> dict[str, Any]:
        account = self._account()
        identity = {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []} if account else {}
        return {"cwd": "/", "stdin": subprocess.DEVNULL, "env": {"PATH": os.defpath, "LC_ALL": "C"}, **identity}

    def _make_private(self, folder: Path) -> None:
        account = self._account()
        with suppress(FileExistsError):
            folder.mkdir(0o700)
        if folder.lstat().st_uid not in (os.geteuid(), account and account.pw_uid):
            raise SetupError(f"{folder} belongs to another user: run Scribe as that user, or set SCRIBE_HOME.")
        if account:
            os.chown(folder, account.pw_uid, account.pw_gid, follow_symlinks=False)

    def _check_reachable(self) -> None:
        if account := self._account():
            for folder in reversed(self._home.parents):
                if subprocess.call(["test", "-x", folder], **self._as_account()):
                    raise SetupError(
                        f"PostgreSQL runs as '{account.pw_name}', who cannot enter {folder}: "
                        "set SCRIBE_HOME to a folder outside it, such as /var/lib/scribe."
                    )

    def _ensure_started(self, unless: threading.Event | None = None) -> None:
        with self._exclusively():
            if unless and unless.is_set():
                return
            self._check_reachable()
            programs = self._programs()
            if not (programs / "postgres").exists():
                raise SetupError(f"{programs} holds no `postgres` program: check SCRIBE_POSTGRES_BIN.")
            self._make_private(self._folder)
            self._make_private(self._sockets)
            if not self._data.exists():
                self._initialise(programs)
            self._start(programs)

    def _initialise(self, programs: Path) -> None:
        self._password_file.write_text(secrets.token_urlsafe(32))
        self._password_file.chmod(0o644)  # for initdb's account; the folder keeps everyone else out
        draft = self._folder / "data.new"  # renamed when whole, so that an interrupted first start can be repeated
        shutil.rmtree(draft, ignore_errors=True)
        options = ["-U", "scribe", "-A", "scram-sha-256", "-E", "UTF8", "--locale=C", "--locale-provider=builtin"]
        options += ["--builtin-locale=C.UTF-8", f"--pwfile={self._password_file}"]
        command = [str(programs / "initdb"), *options, str(draft)]
        result = subprocess.run(command, capture_output=True, text=True, check=False, **self._as_account())
        if result.returncode:
            raise SetupError(f"Could not create the database: {' '.join(result.stderr.split())}")
        draft.rename(self._data)
        os.sync()

    def _start(self, programs: Path) -> None:
        """Adopt a running server or launch one, and wait until it takes connections."""
        deadline, launches = time.monotonic() + _START_SECONDS, 0
        while not self._answers():
            if self._postmaster() is None and (self._child is None or self._child.poll() is not None):
                # A launch fails while backends of a killed server are still leaving.
                if launches == 6:
                    raise self._start_failure()
                time.sleep(launches * 0.3)
                launches += 1
                self._launch(programs)
            if time.monotonic() > deadline:
                raise self._start_failure()
            time.sleep(0.02)

    def _launch(self, programs: Path) -> None:
        # PostgreSQL takes a zombie for a live server. Its shared memory still guards against a real one.
        (self._data / "postmaster.pid").unlink(missing_ok=True)
        (self._sockets / ".s.PGSQL.5432.lock").unlink(missing_ok=True)
        configuration = _CONFIGURATION | {"unix_socket_directories": f'"{self._sockets}"'}
        options = [f"--{name}={value}" for name, value in configuration.items()]
        with (self._folder / "postgres.log").open("wb") as output:
            self._child = subprocess.Popen(
                [programs / "postgres", "-D", self._data, *options],
                stdout=output,
                stderr=output,
                start_new_session=True,  # Ctrl-C must not reach it before Scribe has finished
                **self._as_account(),
            )

    def _start_failure(self) -> SetupError:
        return SetupError(f"PostgreSQL did not start: {self._folder / 'postgres.log'} has the cause.")

    def _answers(self) -> bool:
        password = self._password_file.read_text()
        try:
            psycopg.connect(
                host=str(self._sockets), port=5432, user="scribe", password=password, dbname="postgres"
            ).close()
        except psycopg.OperationalError:
            return False
        return True

    def _postmaster(self) -> psutil.Process | None:
        with suppress(OSError, ValueError, psutil.Error):
            process = psutil.Process(int((self._data / "postmaster.pid").read_text().partition("\n")[0]))
            if process.status() != psutil.STATUS_ZOMBIE and str(self._data) in process.cmdline():
                return process
        return None

    def _stop(self) -> None:
        # A fast shutdown hangs during recovery. An immediate one is as safe, but needs a recovery next time.
        for request in (signal.SIGINT, signal.SIGQUIT):
            if process := self._postmaster():
                process.send_signal(request)
            deadline = time.monotonic() + 15
            while self._postmaster() and time.monotonic() < deadline:
                time.sleep(0.02)
