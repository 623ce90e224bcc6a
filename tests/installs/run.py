"""Installs HEAD as a new user would, in each way, and uses it. `make installs` runs it, on Linux.

Each install has an empty home, so it downloads everything. Under root, --user names an account to do it as.
"""

import argparse
import os
import pwd
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2

from tests.claude import claude_rig
from tests.claude.script import assert_no_hook_error, bash
from tests.support.client import PASSWORD, Client, offered
from tests.support.server import eventually, free_port

CHECKOUT = Path(__file__).parents[2]
STEP_SECONDS = 900
REMOTE = "git@example.com:acme/hats.git"
NETWORK_SETTINGS = re.compile(r"(?i).*(_proxy|_CERTS?|_CERT_(FILE|DIR)|_CA_BUNDLE)|HF_HUB_.*")
# Run by `sh` in the empty home. Each leaves `scribe` at the path beside it.
WAYS = {
    "checkout": ('git clone -q "$SOURCE" src && make -C src setup', "src/.venv/bin/scribe"),
    "wheel": (
        '"$PYTHON" -m venv env && git clone -q "$SOURCE" src && env/bin/pip wheel -q --no-deps ./src && rm -rf src '
        "&& env/bin/pip install -q scribe-*.whl",
        "env/bin/scribe",
    ),
    "git": ('"$PYTHON" -m venv env && env/bin/pip install -q "git+file://$SOURCE"', "env/bin/scribe"),
}


class Install:
    def __init__(self, folder, way, user):
        self.folder, self.home, self.account = folder, folder / "home", pwd.getpwnam(user)
        self.scribe = self.home / WAYS[way][1]
        env = {name: value for name, value in os.environ.items() if NETWORK_SETTINGS.fullmatch(name)}
        env |= {"PATH": os.environ["PATH"], "HOME": str(self.home), "SOURCE": str(folder / "scribe.git")}
        if self.account.pw_uid == 0:
            env["SCRIBE_HOME"] = str(folder / "data")  # root's default is outside its home, and may be in use
        self.how = {"env": env, "cwd": self.home, "text": True}
        if self.account.pw_uid != os.geteuid():
            self.how |= {"user": self.account.pw_uid, "group": self.account.pw_gid, "extra_groups": []}

    def run(self, *command, **env):
        how = self.how | {"env": self.how["env"] | env}
        result = subprocess.run(command, capture_output=True, timeout=STEP_SECONDS, **how)
        assert result.returncode == 0, f"{command}\n{result.stdout[-3000:]}{result.stderr[-3000:]}"
        return result.stdout

    @contextmanager
    def serving(self):
        port, log = free_port(), self.folder / "server.log"
        url = f"http://127.0.0.1:{port}"

        def is_up():
            assert process.poll() is None, log.read_text()
            with suppress(httpx2.TransportError):
                return httpx2.get(f"{url}/api/health").is_success

        command = [self.scribe, "serve", "--port", str(port)]
        with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output, **self.how) as process:
            try:
                eventually(is_up, STEP_SECONDS)
                yield url, log.read_text()
            finally:
                process.terminate()
        assert "Traceback" not in log.read_text(), log.read_text()


def first_start(install):
    """Returns a key."""
    with install.serving() as (url, log):
        browser = Client(url)
        script = re.search(r'src="(/[^"]+\.js)"', browser.http.get("/", headers={"accept": "text/html"}).text)[1]
        assert "javascript" in browser.http.get(script).headers["content-type"]
        token = re.search(r"token=(\S+)", log)[1]
        browser.post("/api/auth/setup", token=token, email="me@example.com", password=PASSWORD)
        me = Client(url, key=install.run(install.scribe, "key", "create", "me@example.com", "--name", "A").strip())
        project = me.tool("create_project", title="Hats", goal="Sell hats", repos=[{"remote": REMOTE}])
        me.tool("create_note", title="Hot reload fails inside Docker", body="File events do not cross the mount.")
        rule = me.tool("create_rule", title="No force-push", body="It destroys work.", commands=["git push -f"])
        me.wait_until_embedded(STEP_SECONDS)
        assert offered(me.session(project).command("git push -f")) == [rule["id"]]
        install.run(install.scribe, "doctor", SCRIBE_URL=url, SCRIBE_API_KEY=me.key)
        return me.key


def second_start(folder, way, user, key):
    """Without a network, and with the real client."""
    client = next((CHECKOUT / "tests/claude/node_modules/@anthropic-ai").glob("claude-code-*/claude"))
    with Install(Path(folder), way, user).serving() as (url, _), claude_rig.Sandbox(client) as box:
        Client(url, key=key).wait_until_embedded()
        subprocess.run(f"git init -q && git remote add origin {REMOTE}", shell=True, cwd=box.project, check=True)
        connection = ["--config", f"url={url}", "--config", f"api_key={key}"]
        box.cli("plugin", "install", "scribe", "--marketplace", f"{url}/plugin.git", *connection).check_returncode()
        prompt = "my edits don't trigger a reload when the app runs in the container"
        session = claude_rig.run(box, [bash("git push -f --dry-run nowhere"), bash("true")], prompts=[prompt, prompt])
        for expected in ("Sell hats", "Hot reload fails", "It destroys work."):
            assert expected in session.turns[-1].text, expected
        assert_no_hook_error(session)


def try_out(way, user, python):
    began, folder = time.monotonic(), Path(tempfile.mkdtemp(prefix="scribe-install-"))
    try:
        install = Install(folder, way, user)
        install.home.mkdir()
        subprocess.run(["git", "clone", "-q", "--bare", "--no-local", CHECKOUT, folder / "scribe.git"], check=True)
        subprocess.run(["chown", "-R", user, folder], check=True)
        folder.chmod(0o711)
        install.run("sh", "-c", WAYS[way][0], PYTHON=python)
        key = first_start(install)
        offline = [sys.executable, "-c", "import sys, tests.installs.run as run; run.second_start(*sys.argv[1:])"]
        command = [sys.executable, claude_rig.__file__, "isolate", *offline, folder, way, user, key]
        subprocess.run(command, cwd=CHECKOUT, check=True)
        print(f"{way}, as {user}: works ({time.monotonic() - began:.0f} s)", flush=True)
    finally:
        shutil.rmtree(folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ways", nargs="*", default=list(WAYS), help=", ".join(WAYS))
    parser.add_argument("--user", default=pwd.getpwuid(os.geteuid()).pw_name)
    parser.add_argument("--python", default="python3.14", help="one that the user can run")
    options = parser.parse_args()
    for way in options.ways:
        try_out(way, options.user, options.python)
