import os
import subprocess
from pathlib import Path

import pytest

from tests.claude import claude_rig

PLUGIN = Path(__file__).parents[2] / "claude-plugin"


@pytest.fixture(scope="session", autouse=True)
def client_program():
    programs = sorted((Path(__file__).parent / "node_modules/@anthropic-ai").glob("claude-code-*/claude"))
    if not (programs and claude_rig.is_isolated()):
        reason = "needs Claude Code from npm and a loopback-only network namespace: run `make test-claude` on Linux"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return programs[0]


@pytest.fixture
def box(client_program):
    """A throw-away Claude Code home, whose project is a git repository with a remote."""
    with claude_rig.Sandbox(client_program) as box:
        box.remote = f"git@example.com:acme/{box.root.name}.git"
        box.git = lambda *args: subprocess.check_output(["git", *args], cwd=box.project, text=True)
        box.git("init", "-q", "-b", "main")
        box.git("remote", "add", "origin", box.remote)
        box.git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Start", "--allow-empty")
        yield box


@pytest.fixture
def claude(box):
    """Runs a scripted session with the plugin, connected as `client`."""

    def run(client, script=(), **options):
        connection = {"url": client.url, "api_key": client.key}
        return claude_rig.run(box, script, plugin_dir=PLUGIN, plugin_options=connection, **options)

    return run
