import pytest
from sqlalchemy import text

from tests.support.client import offered

PUSH = "git push -f"


@pytest.fixture
def rule(me):
    return me.post("/api/rules", title="No force-push", body="It destroys others' work.", commands=[PUSH])


def test_a_short_rule_gives_its_text_once_per_context(me, rule):
    session = me.session()
    assert (
        f"[rule] #{rule['id']} No force-push (just now): It destroys others' work." in session.command(PUSH)["context"]
    )
    assert session.command(PUSH)["context"] == ""
    assert offered(session.subagent("a1").command(PUSH)) == offered(me.session().command(PUSH)) == [rule["id"]]
    session.start("resume")
    assert offered(session.command(PUSH)) == []


@pytest.mark.parametrize("event", [{"event": "compacted"}, {"event": "session_start", "source": "compact"}])
def test_a_compaction_clears_what_was_seen(me, rule, event):
    session = me.session()
    session.command(PUSH)
    session.event(**event)
    assert offered(session.command(PUSH)) == [rule["id"]]


def test_a_menu_that_never_arrived_is_not_seen(me, rule):
    session = me.session()
    session.command(PUSH, event_id="e1")
    assert offered(session.command(PUSH, event_id="e2", lost=["e1"])) == [rule["id"]]
    assert offered(session.command(PUSH, lost=["e1"])) == []


def test_an_edited_rule_comes_again_and_a_deleted_one_does_not(me, rule):
    session = me.session()
    session.command(PUSH)
    me.patch(f"/api/rules/{rule['id']}", body="Use a lease.")
    assert "Use a lease." in session.command(PUSH)["context"]
    me.delete(f"/api/rules/{rule['id']}")
    assert offered(me.session().command(PUSH)) == []


def test_what_does_not_fit_waits_for_the_next_menu(me):
    titles = [f"Rule {n} " + "with a long name " * 6 for n in range(14)]
    rules = {me.post("/api/rules", title=t, body="Why. " * 50, commands=[PUSH], force=True)["id"] for t in titles}
    session = me.session()
    first, second = session.command(PUSH), session.command(PUSH)
    assert len(first["context"]) <= 1200
    assert sorted(offered(first) + offered(second)) == sorted(rules)


def test_a_prompt_brings_up_the_projects_note_and_no_other_projects(me):
    shop, blog = me.project("Shop"), me.project("Blog")
    body = "File events do not cross the bind mount, so the watcher has to poll."
    note = me.post("/api/notes", title="Hot reload fails inside Docker", body=body, project_id=shop["id"])
    me.wait_until_embedded()
    prompt = "my edits don't trigger a reload when the app runs in the container"
    assert offered(me.session(shop).prompt(prompt)) == [note["id"]]
    assert offered(me.session(blog).prompt(prompt)) == offered(me.session(shop).prompt("rename this variable")) == []


def test_the_primer_fits_and_says_what_it_left_out(me):
    project = me.project(goal="Sell hats")
    for n in range(40):
        task = me.post("/api/tasks", title=f"Chore {n} " + "long " * 40, project_id=project["id"], force=True)
        me.post(f"/api/tasks/{task['id']}/logs", content="Progress. " * 100)
    for source in ("startup", "compact"):
        primer = me.session(project).start(source)["context"]
        assert len(primer) <= 4000
        assert "Sell hats" in primer
        assert "Left out" in primer


def test_an_unbound_repository_gets_two_lines(me):
    hint = me.session(cwd="/src/new", repo={"remote": "git@example.com:acme/new.git"}).start()["context"]
    assert len(hint.splitlines()) == 2
    assert "create_project" in hint


def test_a_session_that_missed_its_start_is_primed_with_its_first_prompt(me):
    session = me.session(me.project(goal="Sell hats"))
    assert "Sell hats" in session.prompt("hello")["context"]
    assert session.prompt("hello")["context"] == ""


def test_the_log_keeps_only_a_short_redacted_excerpt(server, me, rule):
    session = me.session()
    session.command(f"TOKEN={me.key} {PUSH} # \0 \ud83d " + "padding " * 100)
    with server.database() as db:
        logged = "SELECT excerpt FROM deliveries JOIN claude_sessions s ON s.id = session_pk WHERE session_id = :id"
        excerpt = db.scalar(text(logged), {"id": session.id})
    assert excerpt.startswith("TOKEN=[redacted:Scribe key] git push")
    assert len(excerpt) <= 200
