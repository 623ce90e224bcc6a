from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import text

from tests.support.client import ids, offered, refusal

PUSH = "git push -f"


def rule(client, title="No force-push", **fields):
    return client.post("/api/rules", **{"title": title, "commands": [PUSH], "force": True} | fields)


@pytest.fixture
def topic(me):
    book = me.tool("create_rulebook", title="Engineering")
    return me.tool("create_topic", rulebook_id=book["id"], title="Git") | {"book": book["id"]}


def test_a_rule_in_a_topic_binds_every_project_and_outlives_its_rulebook(me, topic):
    made = me.session(me.project()).tool("create_rule", title="No force-push", commands=[PUSH], topic_id=topic["id"])
    assert "project_id" not in made
    assert me.tool("list_rulebooks")["items"][0]["topics"] == [{"id": topic["id"], "title": "Git", "rule_count": 1}]
    rule(me, "Unfiled", commands=[])
    assert ids(me.get("/api/rules", rulebook_id=topic["book"])) == [made["id"]]
    me.delete(f"/api/rulebooks/{topic['book']}")
    assert offered(me.session(me.project("Blog")).command(PUSH)) == [made["id"]]


def test_topics_are_private_named_once_and_hold_only_global_rules(me, other, topic):
    assert other.get("/api/rulebooks")["items"] == []
    assert refusal(rule, other, topic_id=topic["id"]).status == 404
    assert refusal(other.patch, f"/api/topics/{topic['id']}", title="Mine").status == 404
    assert refusal(me.patch, f"/api/rules/{rule(me)['id']}", topic_id=2**30).status == 404
    assert refusal(me.post, f"/api/rulebooks/{topic['book']}/topics", title="Git").status == 409
    assert refusal(rule, me, topic_id=topic["id"], project_id=me.project()["id"]).message.startswith("topic_id")
    assert me.patch(f"/api/topics/{topic['id']}", description="Branches")["title"] == "Git"


def test_an_override_hides_the_global_rule_in_its_project_alone(me):
    shop, blog, general = me.project(), me.project("Blog"), rule(me)
    own = rule(me, "Force-push is fine here", project_id=shop["id"], overrides_id=general["id"])
    assert offered(me.session(shop).command(PUSH)) == ids(me.session(shop).tool("list_rules")) == [own["id"]]
    assert offered(me.session(blog).command(PUSH)) == [general["id"]]
    assert me.get(f"/api/rules/{general['id']}")["overridden_by_ids"] == [own["id"]]
    assert refusal(rule, me, overrides_id=general["id"]).message.startswith("overrides_id")
    me.delete(f"/api/rules/{own['id']}")
    assert offered(me.session(shop).command(PUSH)) == [general["id"]]


def test_a_preference_is_labelled_and_history_keeps_each_wording(me):
    made = rule(me, body="Never.")
    me.patch(f"/api/rules/{made['id']}", body="Rather not.", preference=True)
    assert "[preference]" in me.session().command(PUSH)["context"]
    assert me.get(f"/api/records/{made['id']}/versions/1")["content"]["body"] == "Never."
    assert me.post(f"/api/records/{made['id']}/versions/1/restore")["preference"] is False


def test_a_sweep_gathers_what_is_due_and_records_outcomes(server, me):
    def due():
        return set(ids(me.tool("list_rules", check_due=True)))

    today = datetime.now(UTC).date()
    checked = rule(me, verify_with="Push to a scratch branch.", verify_every_days=7)["id"]
    expired = rule(me, "Expired", lapses_on=str(today - timedelta(days=1)))["id"]
    later = rule(me, "Later", lapses_on=str(today + timedelta(days=9)))["id"]
    assert due() == {checked, expired}
    assert set(offered(me.session().command(PUSH))) == {checked, later}
    me.tool("record_rule_check", id=checked, outcome="unclear")
    assert checked in due()
    me.tool("record_rule_check", id=checked, outcome="holds")
    me.tool("record_rule_check", id=expired, outcome="holds")
    lapsed = me.tool("record_rule_check", id=later, outcome="lapsed", note="Fixed upstream.")
    assert lapsed["checks"][0]["note"] == "Fixed upstream."
    assert due() == set()
    assert set(offered(me.session().command(PUSH))) == {checked, expired}
    with server.database() as db:
        db.execute(
            text("UPDATE rule_checks SET created_at = now() - interval '8 days' WHERE rule_id = :id"), {"id": checked}
        )
    assert due() == {checked}


def test_a_lesson_arrives_at_its_cues_and_at_a_matching_error(me, other):
    general = rule(me, commands=[])
    lesson = me.tool(
        "create_lesson",
        title="The port stays taken after a crash",
        commands=["npm run dev"],
        errors=["EADDRINUSE: address already in use"],
        rule_ids=[general["id"]],
    )
    assert me.get(f"/api/rules/{general['id']}")["lesson_ids"] == [lesson["id"]]
    assert "[lesson]" in me.session().command("npm run dev")["context"]
    failure = "log line\n" * 2000 + "Error: listen EADDRINUSE:  address already in use :::3000"
    assert offered(me.session().event("tool_failed", text=failure)) == [lesson["id"]]
    assert offered(me.session().event("tool_failed", text="SyntaxError: unexpected token")) == []
    assert refusal(other.post, "/api/lessons", title="Theirs", rule_ids=[general["id"]]).status == 404
    assert me.patch(f"/api/lessons/{lesson['id']}", rule_ids=None)["rule_ids"] == []
