import pytest

from tests.support.client import offered, refusal

PUSH = "git push -f"
REQUEST = "speed up the customer lookup by indexing that column"


@pytest.fixture
def rule(me):
    return me.post("/api/rules", title="No force-push", body="It destroys work. " * 12, commands=[PUSH])["id"]


@pytest.fixture
def indexing(me):
    examples = ["put an index on orders.customer_id", "that query does a seq scan, index the column"]
    return me.post("/api/rules", title="Build indexes concurrently", examples=examples)["id"]


def test_a_change_needs_a_reason_and_is_kept(me, other, rule):
    assert refusal(me.patch, "/api/recall/tuning", subject="command", enabled=False).message.startswith("reason")
    assert refusal(me.tool, "tune_recall", subject="cue", characters=300, reason="x").message.startswith("characters")
    assert refusal(me.tool, "tune_recall", subject="nothing", reason="x").message.startswith("subject")
    me.tool("tune_recall", subject="command", characters=200, reason="Too long")
    assert 0 < len(me.session().command(PUSH)["context"]) <= 200
    for subject in ("command", "cue"):
        me.patch("/api/recall/tuning", subject=subject, enabled=False, reason="Quiet, please")
        assert offered(me.session().command(PUSH)) == []
        me.patch("/api/recall/tuning", subject=subject, enabled=None, reason="Back")
        assert offered(me.session().command(PUSH)) == [rule]
    first = me.get("/api/recall/tuning/changes")["items"][-1]
    assert (first["before"], first["after"], first["reason"]) == ({"characters": 1200}, {"characters": 200}, "Too long")
    assert other.get("/api/recall/tuning/changes")["total"] == 0


def test_a_trial_shows_what_fires_and_what_just_missed_and_logs_nothing(me, rule, indexing):
    [cued] = me.tool("try_recall", surface="command", text=PUSH)["fired"]
    assert (cued["id"], cued["reason"]) == (rule, f"the command matches `{PUSH}`")
    [found] = me.post("/api/recall/try", surface="prompt", text=REQUEST)["fired"]
    me.patch("/api/recall/tuning", subject="prompt", rule_threshold=found["score"] + 0.02, reason="Stricter")
    stricter = me.post("/api/recall/try", surface="prompt", text=REQUEST)
    assert (stricter["fired"], stricter["missed"][0]["id"]) == ([], indexing)
    assert me.get("/api/recall/telemetry")["arms"] == []


def test_saving_warns_of_missed_examples_and_of_counter_examples_that_fire(me, rule, indexing):
    assert me.patch(f"/api/rules/{indexing}", counter_examples=["fix the index out of range error"])["notices"] == []
    [warning] = me.tool("update_rule", id=rule, counter_examples=["git push -f origin my-branch"])["notices"]
    assert "fires on its counter-examples" in warning
    me.patch("/api/recall/tuning", subject="prompt", rule_threshold=2, reason="Cues only")
    assert "misses its own examples" in me.patch(f"/api/rules/{indexing}", body="Or writes block.")["notices"][0]


def test_telemetry_counts_what_was_shown_and_opened_and_names_rules(me, other, rule, indexing):
    sessions = [me.session() for _ in range(5)]
    for session in sessions:
        session.command(PUSH)
    report = me.tool("get_telemetry")
    assert [noisy["id"] for noisy in report["noisy"]] == [rule]
    assert [silent["id"] for silent in report["never_fired"]] == [indexing]
    sessions[0].tool("get_record", id=rule)
    report = me.get("/api/recall/telemetry")
    assert report["arms"] == [{"arm": "cue", "shown": 5, "opened": 1}]
    assert (report["noisy"], report["sessions"]) == ([], 5)
    assert other.get("/api/recall/telemetry")["arms"] == []


def test_a_receipt_lists_what_was_sent_why_and_at_what_cost(me, other, rule):
    session = me.session()
    sent = session.command(PUSH)["context"] + session.prompt("Make a plan")["context"]
    receipt = session.tool("get_receipt")
    assert receipt["characters"] == me.get("/api/recall/receipts")["items"][0]["characters"] == len(sent)
    command, plan = receipt["items"]
    assert (command["excerpt"], command["items"][0]["id"], command["items"][0]["arm"]) == (PUSH, rule, "cue")
    assert {item["arm"] for item in plan["items"]} == {"shape"}
    assert refusal(other.get, f"/api/recall/receipts/{session.id}").status == 404
