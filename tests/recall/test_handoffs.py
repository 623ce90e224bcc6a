from datetime import timedelta

import pytest
from sqlmodel import update

from scribe.core.tables import now
from scribe.recall.handoff_models import Handoff

GITHUB_TOKEN = "ghp_" + "a1B2" * 9


@pytest.fixture
def project(me):
    return me.project(goal="Sell hats")


def leave(session, answer):
    session.event("turn_end", text=answer)
    session.event("session_end")


def test_the_last_answer_and_the_task_reach_the_next_primer_on_that_branch(me, project):
    session = me.session(project)
    task = session.tool("create_task", title="Add gift cards")["id"]
    session.tool("claim_task", id=task)
    session.event("turn_end", text="The form is done; validation comes next.")
    session.subagent("helper").event("turn_end", text="A subagent's report.")
    assert "Handoff" not in me.session(project).start()["context"]
    session.event("session_end")
    leave(me.session(project), "")

    primer = me.session(project).start("clear")["context"]
    assert f"Task held: #{task} Add gift cards\n  Last answer: The form is done; validation comes next." in primer
    elsewhere = me.session(project, repo=session.fields["repo"] | {"branch": "hotfix"})
    assert "Handoff" not in elsewhere.start()["context"]


def test_a_summary_is_kept_short_without_credentials_or_menus(me, project):
    session = me.session(project)
    session.tool("add_task_log", id=session.tool("create_task", title="Echoed")["id"], content="Echoed log.")
    me.post("/api/rules", title="Echoed rule", commands=["make deploy"])
    echoes = f"{session.start()['context']}\n{session.command('make deploy')['context']}"
    summary = f"Began with {GITHUB_TOKEN}.\n{echoes}\n{'Details. ' * 2000}Next: the refund flow."
    session.event("compacted", text=f"<analysis>Musing.</analysis><summary>{summary}</summary>")
    [kept] = me.get("/api/handoffs")["items"]
    assert kept["summary"].startswith("Began with [redacted:GitHub token]. Details.")
    assert kept["summary"].endswith("Next: the refund flow.")
    assert len(kept["summary"]) <= 800
    assert kept["summary"] in me.session(project).start()["context"]


def test_a_handoff_is_private_expires_and_can_be_turned_off(server, me, other, share, project):
    share(project, other, "admin")
    other.post(f"/api/projects/{project['id']}/repos", remote=project["repos"][0]["remote"])
    leave(me.session(project), "Private musings.")
    assert "musings" not in f"{other.session(project).start()}{other.get('/api/handoffs')}{me.search('musings')}"
    with server.database() as db:
        db.exec(update(Handoff).filter_by(user_id=me.user.id).values(updated_at=now() - timedelta(days=31)))
    leave(server.new_key(me.user, "read").session(project), "Read-only musings.")
    assert "musings" not in me.session(project).start()["context"]

    leave(me.session(project), "Earlier musings.")
    me.patch("/api/settings/handoffs", enabled=False)
    leave(me.session(project), "Later musings.")
    assert me.get("/api/handoffs")["total"] == 0


def test_a_commit_with_nothing_recorded_is_mentioned_once(me, project):
    session = me.session(project)

    def mentions_after(command):
        replies = [session.command(command), session.prompt("Carry on."), session.prompt("And again.")]
        return sum("recorded no note" in reply["context"] for reply in replies)

    assert mentions_after("git log --grep commit") == 0
    session.tool("create_note", title="Totals are rounded per line")
    assert mentions_after("git commit -m 'Round totals'") == 0
    assert mentions_after("git add . && git -C . commit -m More") == 1
    assert mentions_after("git commit -m 'Yet more'") == 0
