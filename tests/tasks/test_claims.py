from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlmodel import update

from scribe.core.tables import now
from scribe.sessions.models import ClaudeSession
from tests.support.client import refusal


@pytest.fixture
def project(me):
    return me.project()


@pytest.fixture
def task(me, project):
    return me.post("/api/tasks", title="Add gift cards", project_id=project["id"])["id"]


def holder(client, task):
    return (client.get(f"/api/tasks/{task}")["claim"] or {}).get("session_id")


def test_logging_claims_and_taking_over_is_explicit(me, project, task):
    first, second = me.session(project), me.session(project)
    assert "notices" not in first.tool("add_task_log", id=task, content="Schema drafted.")
    assert "held" in second.tool("add_task_log", id=task, content="Also here.")["notices"][0]
    assert refusal(second.tool, "claim_task", id=task).reply["code"] == "held"
    assert refusal(second.tool, "release_task", id=task).status == 409
    stored = me.get(f"/api/tasks/{task}")
    assert (stored["claim"]["session_id"], stored["log_count"], stored["version"]) == (first.id, 2, 1)
    second.tool("claim_task", id=task, take_over=True)
    assert holder(me, task) == second.id
    assert "claim" not in second.tool("release_task", id=task)


def test_a_call_from_no_session_works_without_a_claim(me, task):
    me.tool("add_task_log", id=task, content="Noted.")
    assert me.tool("next_task")["task"]["id"] == task
    assert "Nothing was claimed" in me.tool("claim_task", id=task)["notices"][0]
    assert holder(me, task) is None


def test_a_claim_survives_compaction_and_ends_with_the_task(me, project, task):
    session = me.session(project)
    session.tool("add_task_log", id=task, content="Next: the redemption form.")
    primer = session.start("compact")["context"].splitlines()
    assert (primer[1], f"#{task} " in primer[2], "redemption form" in primer[3]) == ("This session holds:", True, True)
    assert "Held by other sessions" in me.session(project).start()["context"]
    assert "claim" not in session.tool("patch_task_status", id=task, status="done")
    assert refusal(session.tool, "claim_task", id=task).reply["code"] == "finished"


def test_a_resumed_session_takes_back_what_is_free_and_is_told_of_the_rest(me, project, task):
    taken = me.post("/api/tasks", title="Print receipts", project_id=project["id"])["id"]
    session = me.session(project)
    for held in (task, taken):
        session.tool("patch_task_status", id=held, status="in_progress")
    session.event("session_end")
    assert holder(me, task) is None
    me.post(f"/api/tasks/{taken}/claim", session_id="rival")
    kept, lost = session.start("resume")["context"].split("This session no longer holds:")
    assert "gift cards" in kept
    assert "Print receipts" in lost.splitlines()[1]
    assert (holder(me, task), holder(me, taken)) == (session.id, "rival")


def test_an_idle_session_loses_its_claim(server, me, task):
    me.post(f"/api/tasks/{task}/claim", session_id="sleeper")
    with server.database() as db:
        db.exec(update(ClaudeSession).filter_by(user_id=me.user.id).values(last_seen_at=now() - timedelta(hours=3)))
    assert me.post("/api/tasks/next", session_id="waker")["task"]["claim"]["session_id"] == "waker"


def test_of_fifty_simultaneous_claims_one_wins(me, task):
    def claim(number):
        return me.http.post(f"/api/tasks/{task}/claim", json={"session_id": f"s{number}"}).status_code

    with ThreadPoolExecutor(50) as pool:
        assert sorted(pool.map(claim, range(50))) == [200] + [409] * 49


def test_sibling_subagents_never_get_the_same_task(me, project):
    steps = [f"Step {number}" for number in range(6)]
    me.post("/api/plans", title="Fan out", project_id=project["id"], steps=steps)
    session = me.session(project)
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda number: session.subagent(f"a{number}").tool("next_task"), range(8)))
    assert sorted(reply["task"]["title"] for reply in replies if "task" in reply) == steps
