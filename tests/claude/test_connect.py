import json
import subprocess
import sys

from tests.claude.claude_rig import StandIn, run
from tests.claude.script import scribe


def test_connect_installs_the_plugin_and_allows_all_tools_but_deletes(me, box):
    note = me.post("/api/notes", title="Keep me")
    (box.config / "settings.json").write_text(json.dumps({"permissions": {"allow": ["Bash(ls)"]}}))
    with StandIn() as model:
        env = box.env(model.url)
        env["PATH"] = f"{box.client.parent}:{env['PATH']}"
        for options, key in ((["--url", me.url], me.key), (["--allow-tools"], "")):
            command = [sys.executable, "-m", "scribe", "connect", *options]
            result = subprocess.run(command, env=env, input=key, capture_output=True, text=True, check=False)
            assert result.returncode == 0, result.stderr
    settings = (box.config / "settings.json").read_text()
    assert "Bash(ls)" in settings
    assert me.key not in settings
    assert next(box.home.rglob("connection.json")).stat().st_mode & 0o777 == 0o600

    run(box, [scribe("create_note", title="Unasked"), scribe("delete_note", id=note["id"])], allowed_tools=[])
    assert {item["title"] for item in me.get("/api/notes")["items"]} == {"Keep me", "Unasked"}
