import os
import pwd
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest

from scribe.core.postgres import EmbeddedPostgres
from scribe.core.settings import Settings
from tests.support import downloads
from tests.support.server import Server, eventually, free_port


@contextmanager
def pgbouncer(database):
    """In transaction mode, in front of the server at that URL. Yields its own URL."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs PgBouncer on PATH")
    port = free_port()
    url = f"postgresql://scribe@127.0.0.1:{port}/scribe"

    def is_up():
        with suppress(psycopg.OperationalError), psycopg.connect(url):
            return True

    with tempfile.TemporaryDirectory() as folder:
        configuration = Path(folder) / "pgbouncer.ini"
        configuration.write_text(
            f"[databases]\nscribe = host='{database.query['host']}' "
            f"dbname=postgres user=scribe password={database.password}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 8\nserver_round_robin = 1\nserver_login_retry = 1\n"
        )
        account = ["-u", pwd.getpwuid(Path(database.query["host"]).stat().st_uid).pw_name] if os.geteuid() == 0 else []
        with subprocess.Popen([program, "-q", *account, configuration]) as pooler:
            try:
                eventually(is_up)
                yield url
            finally:
                pooler.kill()


@pytest.fixture(scope="module")
def cluster():
    """Two replicas that only serve and a worker, on one database behind PgBouncer."""
    with ExitStack() as stack:
        host = stack.enter_context(Server())  # lends its folder to the database, and its ways of making users
        settings = Settings(home=host.home, postgres_bin=downloads.environment()["SCRIBE_POSTGRES_BIN"])
        url = stack.enter_context(pgbouncer(stack.enter_context(EmbeddedPostgres(settings).running())))
        replicas = [
            stack.enter_context(Server(SCRIBE_DATABASE_URL=url, SCRIBE_BACKGROUND_WORK="false")).start()
            for _ in range(2)
        ]
        yield SimpleNamespace(host=host, replicas=replicas, database_url=url)
