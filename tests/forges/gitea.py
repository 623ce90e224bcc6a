"""A real Gitea, from conda-forge, that listens on loopback and calls nothing else."""

import os
import pwd
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2

from tests.support.downloads import conda_programs
from tests.support.server import eventually, free_port

SETTINGS = """\
RUN_MODE = prod
WORK_PATH = {home}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
DISABLE_GIT_HOOKS = true
[api]
DEFAULT_GIT_TREES_PER_PAGE = 10
[webhook]
ALLOWED_HOST_LIST = loopback
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
"""


@contextmanager
def running_gitea():
    """Yields its address, and the token of the user `acme`."""
    programs, port = conda_programs("gitea", ["gitea 1.*"]), free_port()
    with tempfile.TemporaryDirectory(prefix="gitea") as folder:
        home, url = Path(folder), f"http://127.0.0.1:{port}"
        settings = home / "app.ini"
        settings.write_text(SETTINGS.format(home=home, port=port))
        options = {"cwd": home, "env": {"HOME": folder, "USER": "gitea", "PATH": f"{programs}:{os.environ['PATH']}"}}
        if os.geteuid() == 0:  # which Gitea refuses
            nobody = pwd.getpwnam("nobody")
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (home, settings):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        gitea = [programs / "gitea", "--config", settings]
        subprocess.check_output([*gitea, "migrate"], **options)
        account = [
            "--username",
            "acme",
            "--email",
            "acme@example.com",
            "--random-password",
            "--must-change-password=false",
        ]
        created = subprocess.check_output(
            [*gitea, "admin", "user", "create", *account, "--access-token"], text=True, **options
        )
        token = next(line for line in created.splitlines() if "Access token" in line).split()[-1]

        def is_up():
            assert process.poll() is None
            with suppress(httpx2.TransportError):
                return httpx2.get(f"{url}/api/healthz", verify=False).is_success

        with subprocess.Popen([*gitea, "web"], stdout=subprocess.DEVNULL, **options) as process:
            try:
                eventually(is_up)
                yield url, token
            finally:
                process.kill()
