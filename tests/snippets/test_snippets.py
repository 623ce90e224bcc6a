import pytest

from tests.support.client import ids, refusal

CODE = "def slugify(title):\n    words = re.findall(r'[a-z0-9]+', title.lower())\n    return '-'.join(words)[:80]\n"


def at(path, symbol="", repo="shop"):
    return {"repo": repo, "path": path, "symbol": symbol}


def record(client, title, *locations, **fields):
    return client.post("/api/snippets", **{"title": title, "code": CODE, "force": True} | fields, locations=locations)


def test_a_snippet_is_kept_found_and_versioned(me):
    made = me.tool("create_snippet", title="Slugs", code=CODE, language="Python", locations=[at(".\\src\\text.py")])
    assert (made["language"], made["locations"]) == ("python", [{"repo": "shop", "path": "src/text.py"}])
    assert ids(me.search("slugify", content_type="snippet")) == [made["id"]]
    assert me.tool("update_snippet", id=made["id"], locations=None)["version"] == 2
    restored = me.post(f"/api/records/{made['id']}/versions/1/restore")
    assert (restored["code"], restored["locations"]) == (CODE, [at("src/text.py")])


@pytest.mark.parametrize("bad", [{"code": " "}, {"code": "x" * 30_001}, {"locations": [{}]}])
def test_a_bad_field_is_named(me, bad):
    refused = refusal(me.post, "/api/snippets", **{"title": "Slugs", "code": CODE} | bad)
    assert refused.status == 422
    assert next(iter(bad)) in refused.message


def test_all_parts_hold_within_one_location_and_folders_match_whole_segments(me, other):
    both = record(me, "Pager", at("src/api/page.py", "Pager.next"), at("lib/list.py", "walk", "admin"))["id"]
    beside = record(me, "Cursor", at("src/api_v2/page.py", "walk"))["id"]
    record(other, "Theirs", at("src/api/page.py"))
    for place, expected in [
        ({"path": "src/api"}, [both]),
        ({"path": "src/api/"}, [both]),
        ({"path": "src"}, [beside, both]),
        ({"path": "src/ap_"}, []),
        ({"repo": "Shop", "symbol": "walk"}, [beside]),
        ({"repo": "admin", "path": "src"}, []),
        ({"symbol": "next"}, [both]),
        ({"path": "src", "q": "cursor"}, [beside]),
    ]:
        assert ids(me.get("/api/snippets", **place)) == ids(me.tool("list_snippets", **place)) == expected
    assert me.get("/api/snippets", path="src", limit=1)["total"] == 2


def merge(client, survivor, *sources):
    return client.tool("merge_snippets", id=survivor["id"], source_ids=[source["id"] for source in sources])


def state(client, snippet):
    now = client.get(f"/api/snippets/{snippet['id']}")
    return [place["path"] for place in now["locations"]], now["tags"], [row["title"] for row in now["merged_from"]]


def test_a_merge_accumulates_and_a_restore_undoes_one_part(me):
    survivor = record(me, "Kept", at("a"), tags=["text"], signature="slugify(title)")
    first = record(me, "First", at("a"), at("b"), at("c"), tags=["Text", "url"], signature="other()")
    second = record(me, "Second", at("c"), at("d"), tags=["seo"])
    assert merge(me, survivor, first)["snippet"]["signature"] == "slugify(title)"
    merge(me, survivor, second)
    me.patch(f"/api/snippets/{survivor['id']}", body="Edited since.")
    assert state(me, survivor) == (["a", "b", "c", "d"], ["text", "url", "seo"], ["First", "Second"])
    assert set(ids(me.get("/api/trash"))) == {first["id"], second["id"]}
    me.post(f"/api/records/{first['id']}/restore")
    assert state(me, survivor) == (["a", "c", "d"], ["text", "seo"], ["Second"])
    me.post(f"/api/records/{second['id']}/restore")
    assert state(me, survivor) == (["a"], ["text"], [])


@pytest.mark.parametrize(("restored", "left"), [(0, (["c", "b"], [], ["b"])), (1, (["c"], [], []))])
def test_history_follows_a_survivor_that_is_absorbed_in_turn(me, restored, left):
    chain = [record(me, name, at(name)) for name in "abc"]
    merge(me, chain[1], chain[0])
    merge(me, chain[2], chain[1])
    assert state(me, chain[2]) == (["c", "b", "a"], [], ["a", "b"])
    me.post(f"/api/records/{chain[restored]['id']}/restore")
    assert state(me, chain[2]) == left


def test_another_owners_snippet_is_skipped_and_reported(me, other, share):
    survivor, shared, hidden = record(me, "Kept"), record(other, "Shared", at("x")), record(other, "Hidden")
    share(shared, me, "editor")
    reply = merge(me, survivor, shared, hidden, survivor)
    assert [skipped["id"] for skipped in reply["skipped"]] == [shared["id"], hidden["id"], survivor["id"]]
    assert "another owner" in reply["skipped"][0]["reason"]
    assert state(me, survivor) == ([], [], [])
    assert other.get("/api/snippets")["total"] == 2


def test_the_finder_pairs_renamed_copies_and_shared_places(me, other):
    original = record(me, "Slugs", language="python")
    copy = record(me, "URL names", language="py", code=CODE.replace("title", "text").replace("words", "parts"))
    here = record(me, "Total", at("cart.sql", "total"), code="select sum(price) from lines")
    again = record(me, "Sum of a cart", at("cart.sql", "total"), code="select 1")
    record(
        me,
        "Retry",
        language="python",
        code="def retry(f):\n    for _ in range(3):\n        with suppress(OSError):\n            return f()",
    )
    record(other, "Slugs", language="python")
    pairs = {tuple(one["id"] for one in pair["snippets"]) for pair in me.tool("find_duplicate_snippets")["items"]}
    assert pairs == {(original["id"], copy["id"]), (here["id"], again["id"])}


def test_the_same_snippet_elsewhere_is_a_duplicate_but_other_code_is_not(me):
    first = record(me, "Slugs", at("a.py"))
    assert refusal(record, me, "Slugs", at("b.py"), force=False).reply["existing"]["id"] == first["id"]
    assert record(me, "Slugs", code=CODE.replace("'-'", "'+'"), force=False)["id"] != first["id"]
