from tests.support.client import ids, refusal


def links(client, record):
    return client.get(f"/api/records/{record['id']}/links")


def targets(client, record):
    return {link["written"]: link["id"] for link in links(client, record)["wikilinks"]}


def backlinks(client, record):
    return [source["id"] for source in links(client, record)["backlinks"]]


def test_wikilinks_resolve_outside_code(me):
    tips = me.post("/api/notes", title="C# tips")
    plan = me.post("/api/tasks", title="Plan")
    body = f"[[c# tips|these]], [[Work/Plan#Steps]], [[#{plan['id']}]], "
    body += "``[[Span]]``\n\n```\n[[Fence]]\n```\n\\[[Escaped]]"
    source = me.post("/api/notes", title="Index", body=body)
    assert targets(me, source) == {"c# tips": tips["id"], "Work/Plan#Steps": plan["id"], f"#{plan['id']}": plan["id"]}
    assert backlinks(me, plan) == [source["id"]]
    me.patch(f"/api/notes/{source['id']}", body="Nothing.")
    assert backlinks(me, plan) == []


def test_a_missing_title_resolves_once_it_exists_and_survives_a_rename(me):
    source = me.post("/api/notes", title="Index", body="See [[Runbook]].")
    assert targets(me, source) == {"Runbook": None}
    runbook = me.post("/api/notes", title="runbook")
    me.patch(f"/api/notes/{runbook['id']}", title="On-call guide")
    me.post(f"/api/records/{source['id']}/edit", append="More.")
    assert targets(me, source) == {"Runbook": runbook["id"]}
    assert me.get("/api/graph")["edges"] == [{"source": source["id"], "target": runbook["id"]}]


def test_links_reveal_nothing_that_the_reader_cannot_open(me, other, share):
    secret = me.post("/api/notes", title="Secret", body="About [[Shared]].")
    shared = me.post("/api/notes", title="Shared", body=f"See [[#{secret['id']}]].")
    me.tool("link_records", id=shared["id"], target_id=secret["id"])
    share(shared, other, "editor")
    assert "Secret" not in str(links(other, shared))
    graph = other.get("/api/graph")
    assert (ids({"items": graph["nodes"]}), graph["edges"]) == ([shared["id"]], [])
    assert refusal(other.tool, "link_records", id=shared["id"], target_id=secret["id"]).status == 404


def test_explicit_links_show_at_both_ends(me):
    first, second = (me.post("/api/notes", title=title) for title in ("Kiwi", "Mango"))
    for _ in range(2):
        me.tool("link_records", id=first["id"], target_id=second["id"])
    assert [record["id"] for record in me.tool("list_links", id=second["id"])["related"]] == [first["id"]]
    assert me.tool("unlink_records", id=second["id"], target_id=first["id"]) == {}


def test_the_stamp_moves_when_something_is_written(me):
    before = me.get("/api/changes")
    me.post("/api/notes", title="News")
    assert me.get("/api/changes") != before
