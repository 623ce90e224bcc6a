"""The plugin's shell script, run as Claude Code runs it, on an awkward machine."""

import json
import shutil
import socket
import subprocess

import psutil
import pytest

from scribe.core.settings import bundled
from tests.support.repository import Repository


@pytest.fixture
def run_script(tmp_path):
    """With spaces and accents in every path, no UTF-8 locale, and only the programs that the manual asks for."""
    home = tmp_path / "José's home"
    plugin, programs = shutil.copytree(bundled("claude-plugin"), home / "the plugin"), home / "bin"
    programs.mkdir()
    for name in ("sh", "curl", "git", "cat", "sed", "head", "uname"):
        (programs / name).symlink_to(shutil.which(name))

    def run(url, key, remote):
        checkout = Repository(home / "my shop", remote)
        payload = {"hook_event_name": "SessionStart", "source": "startup", "session_id": "s", "cwd": str(checkout.root)}
        options = {"CLAUDE_PLUGIN_OPTION_URL": url, "CLAUDE_PLUGIN_OPTION_API_KEY": key}
        output = subprocess.check_output(
            [programs / "sh", plugin / "hooks/report.sh"],
            input=json.dumps(payload, separators=(",", ":")).encode(),
            env={"PATH": str(programs), "HOME": str(home), "LC_ALL": "C", **options},
            cwd=checkout.root,
            timeout=30,
        )
        assert [process for process in psutil.process_iter(["cwd"]) if process.info["cwd"] == str(checkout.root)] == []
        assert checkout.git("status", "--porcelain", "--ignored") == b""
        return json.loads(output)

    return run


def test_the_primer_arrives_whole(me, run_script):
    project = me.project("Café 商店")
    output = run_script(me.url, me.key, project["repos"][0]["remote"])["hookSpecificOutput"]
    assert (output["hookEventName"], "Café 商店" in output["additionalContext"]) == ("SessionStart", True)


@pytest.mark.parametrize("is_listening", [False, True], ids=["refusing", "silent"])
def test_a_server_that_is_down_costs_one_line_and_leaves_no_process(run_script, is_listening):
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if is_listening:
            server.listen()
        output = run_script(f"http://127.0.0.1:{server.getsockname()[1]}", "fmcp_any", "git@example.com:acme/shop.git")
    assert "unreachable" in output["systemMessage"]
