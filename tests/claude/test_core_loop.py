import json
import re

from tests.claude.claude_rig import Call, run
from tests.claude.conftest import PLUGIN
from tests.claude.script import assert_no_hook_error, bash, scribe, subagent


def log_on_the_task_just_made(request):
    return scribe(
        "add_task_log", id=json.loads(re.search(r"\{.*\}", request.new_text)[0])["id"], content="Schema drafted."
    )


def test_what_one_session_records_reaches_the_next(own_server, box):
    me = own_server.start().new_user()
    connection = ["--config", f"url={me.url}", "--config", f"api_key={me.key}"]
    installed = box.cli("plugin", "install", "scribe", "--marketplace", f"{me.url}/plugin.git", *connection)
    assert installed.returncode == 0, installed.stdout + installed.stderr

    note = {"title": "Hot reload fails inside Docker", "body": "File events do not cross the mount; turn on polling."}
    first = run(
        box,
        [
            scribe("create_project", title="Hat shop", goal="Sell hats"),
            scribe("create_note", **note),
            scribe("create_task", title="Add gift cards"),
            log_on_the_task_just_made,
            scribe("create_rule", title="No force-push", body="It destroys work.", commands=["git push -f"]),
            scribe("create_rule", title="Migrations are final", writes=[{"path": "/db/*.sql"}]),
        ],
        allowed_tools=["mcp__plugin_scribe_scribe"],
    )
    assert "not bound" in first.turns[0].text
    assert {record["project"] for record in me.get("/api/records")["items"]} == {"Hat shop", None}
    me.wait_until_embedded()

    box.git("worktree", "add", "-q", "-b", "fix", str(box.root / "fix tree"))
    box.project = box.root / "fix tree"
    second = run(
        box,
        [
            bash("cd . && git push -f --dry-run nowhere"),
            Call("Write", {"file_path": f"{box.project}/db/1.sql", "content": "--"}),
        ],
        prompts=["my edits don't trigger a reload when the app runs in the container"],
    )
    for expected in ("Sell hats", "Add gift cards", "Schema drafted.", note["title"]):
        assert expected in second.turns[0].text
    assert "No force-push" not in second.turns[0].text
    assert "It destroys work." in second.turns[1].new_text
    assert "Migrations are final" in second.turns[2].new_text
    assert box.git("status", "--porcelain") == "?? db/\n"
    assert_no_hook_error(second)

    own_server.stop()
    third = run(box, [bash("echo $((6 * 7))")])
    assert "42" in third.turns[1].new_text
    assert "Scribe is unreachable" in third.hooks[0]["output"]
    assert "Scribe is unreachable" not in third.turns[-1].text
    assert_no_hook_error(third)


def test_each_context_gets_a_rule_once(me, box, claude):
    me.project(goal="Sell hats", repos=[{"remote": box.remote}])
    me.post("/api/rules", title="Status is slow here", commands=["git status"])
    status = bash("git status")
    result = claude(
        me,
        [status, status, subagent(), "Done.", status],
        subagent_script=[status],
        prompts=["Go.", "/compact", "Again."],
    )
    assert ["Status is slow" in turn.new_text for turn in result.turns] == [False, True, False, False, False, True]
    assert "Status is slow" in [request for request in result.requests if request.kind == "subagent"][1].new_text
    assert "Sell hats" in result.turns[4].text


def test_a_failed_command_brings_up_the_note_on_its_error(me, claude):
    error = "FATAL: remaining connection slots are reserved for superusers"
    me.post("/api/notes", title="Database runs out of connections", body=f"`{error}` means a leaked pool.")
    me.wait_until_embedded()
    result = claude(me, [bash(f"echo {error.encode().hex()} | perl -ne 'print pack q(H*), $_ =~ s/\\s//r'; exit 1")])
    assert "Database runs out of connections" in result.turns[1].new_text


def test_the_plugin_is_valid(box):
    for manifest in ("plugin.json", "marketplace.json"):
        result = box.cli("plugin", "validate", "--strict", str(PLUGIN / ".claude-plugin" / manifest))
        assert result.returncode == 0, result.stdout + result.stderr
