"""A server that goes away, and comes back with the same plugin or another."""

import shutil
from pathlib import Path

import scribe
from scribe.core.settings import bundled
from tests.claude.claude_rig import run
from tests.claude.script import assert_no_hook_error, bash


def test_a_missed_primer_and_a_changed_plugin_both_reach_the_user(own_server, box, tmp_path):
    me = own_server.start().new_user()
    me.project(goal="Sell hats", repos=[{"remote": box.remote}])
    connection = ["--config", f"url={me.url}", "--config", f"api_key={me.key}"]
    box.cli("plugin", "install", "scribe", "--marketplace", f"{me.url}/plugin.git", *connection).check_returncode()
    own_server.stop()

    package = shutil.copytree(Path(scribe.__file__).parent, tmp_path / "scribe")
    shutil.copytree(bundled("migrations"), package / "migrations")
    shutil.copytree(bundled("claude-plugin"), package / "claude_plugin")
    (package / "claude_plugin/added.txt").write_text("New in this release.")
    own_server.env["PYTHONPATH"] = str(tmp_path)

    def come_back(_):
        own_server.start()
        return bash("true")

    outage = run(box, [come_back, "Done."], prompts=["Go.", "Go on."], allowed_tools=["Bash"], timeout=180)
    assert "unreachable" in outage.hooks[0]["output"]
    assert ["Sell hats" in turn.new_text for turn in outage.turns] == [False, False, True]
    assert_no_hook_error(outage)

    outdated = run(box)
    assert "claude plugin update scribe@scribe" in outdated.hooks[0]["output"]
    assert "plugin update" not in outdated.turns[0].text
    assert "Sell hats" in outdated.turns[0].text

    box.cli("plugin", "marketplace", "update", "scribe").check_returncode()
    box.cli("plugin", "update", "scribe@scribe").check_returncode()
    assert list(box.config.glob("plugins/cache/**/added.txt"))
    updated = run(box)
    assert "plugin update" not in updated.hooks[0]["output"]
    assert "Sell hats" in updated.turns[0].text
