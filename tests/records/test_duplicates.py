import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.client import ids, offered, refusal

PAIRS = [json.loads(line) for line in (Path(__file__).parents[1] / "data/rules/duplicates.jsonl").open()]
TITLE = "Cache the price list"
BODY = "The worker reads `price_list` from staging every 5 minutes, and stores it in Redis so that pages load fast."


@pytest.mark.parametrize("route", ["/api/notes", "/api/tasks", "/api/rules", "/api/projects"])
def test_a_repeat_is_refused_with_the_existing_record(me, route):
    first = me.post(route, title=TITLE, body=BODY)
    refused = refusal(me.post, route, title=TITLE, body=BODY)
    assert (refused.status, refused.reply["code"], refused.reply["existing"]["id"]) == (409, "duplicate", first["id"])
    assert refused.message.startswith("Not saved")
    me.post(route, title=TITLE, body=BODY, force=True)
    assert me.get(route)["total"] == 2


def test_small_differences_of_form_are_still_repeats(me):
    me.post("/api/notes", title=TITLE, body=BODY)
    for title, body in [
        (TITLE.upper(), BODY.lower()),
        ("Cache price lists!", BODY.replace(",", "").replace(" ", "  ")),
        (TITLE, BODY.replace("load fast", "load really fast")),
    ]:
        assert refusal(me.tool, "create_note", title=title, body=body).status == 409


def test_a_difference_of_substance_is_saved_and_named(me):
    first = me.post("/api/notes", title=TITLE, body=BODY)
    changes = {"5": "15", "price_list": "price_lists", "staging": "production", "reads": "never reads"}
    changes |= {"minutes": "minutes on Monday", "stores": "doesn't store", "Redis": "Redis Cluster"}
    for old, new in changes.items():
        saved = me.post("/api/notes", title=TITLE, body=BODY.replace(old, new))
        assert [similar["id"] for similar in saved["similar"]] == [first["id"]]
        me.delete(f"/api/notes/{saved['id']}")
    assert me.post("/api/similar", kind="note", title="cache prices")["similar"][0]["id"] == first["id"]


def test_in_code_every_token_counts(me):
    code = "async def total(order):\n    rate = {}\n    return {}\n"
    for rate, result in [
        ("fetch(order)", "(order.net + 1) * rate"),
        ("await fetch(order)", "(order.net + 1) * rate"),
        ("fetch(order)", "order.net + 1 * rate"),
    ]:
        me.post("/api/snippets", title="Order total", code=code.format(rate, result))
    assert refusal(me.post, "/api/snippets", title="Order total", code=code.format(rate, result)).status == 409


def test_only_a_live_record_of_that_kind_and_project_stands_in_the_way(me, other, share):
    same = {"title": TITLE, "body": BODY}
    share(other.post("/api/tasks", **same), me, "viewer")
    me.post("/api/notes", **same)
    me.post("/api/tasks", **same, project_id=me.project()["id"])
    me.post("/api/tasks", **same, status="done")
    me.post("/api/tasks", **same, due_date="2031-01-01")
    me.post("/api/tasks", **same, due_date="2031-02-01")
    assert refusal(me.post, "/api/tasks", **same, due_date="2031-02-01", priority="high").status == 409


def test_simultaneous_identical_creates_make_one_record(me):
    with ThreadPoolExecutor(20) as pool:
        replies = pool.map(lambda _: me.http.post("/api/notes", json={"title": TITLE, "body": BODY}), range(20))
    assert sorted(reply.status_code for reply in replies) == [201] + [409] * 19


def test_the_labelled_pairs(me):
    firsts = [me.post(f"/api/{pair['kind']}s", **pair["a"], force=True)["id"] for pair in PAIRS]
    me.wait_until_embedded()
    caught = 0
    for first, pair in zip(firsts, PAIRS, strict=True):
        saved = me.post(f"/api/{pair['kind']}s", **pair["b"])
        caught += pair["duplicate"] and first in [similar["id"] for similar in saved["similar"]]
    assert caught >= 24


def test_a_superseded_record_leaves_the_menus_and_points_to_its_successor(me):
    question = "which port does the staging database listen on"
    old = me.post("/api/notes", title="The staging database listens on port 5433")["id"]
    rule = me.post("/api/rules", title="Deploy by hand", commands=["make deploy"])["id"]
    new = me.post("/api/notes", title="Connection details are in the vault")["id"]
    me.wait_until_embedded()

    def in_menus():
        return offered(me.session().prompt(question)) + offered(me.session().command("make deploy"))

    assert in_menus() == [old, rule]
    for record in (old, rule):
        assert me.tool("supersede_record", id=record, superseded_by=new)["superseded_by"] == new
    assert in_menus() == []
    assert me.search(question)["items"][0]["superseded_by"] == me.get("/api/notes")["items"][0]["superseded_by"] == new
    assert "itself" in refusal(me.tool, "supersede_record", id=new, superseded_by=old).message
    me.delete(f"/api/notes/{new}")
    assert in_menus() == [old, rule]
    assert ids(me.get("/api/notes")) == [old]
