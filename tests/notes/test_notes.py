from concurrent.futures import ThreadPoolExecutor

from tests.support.client import ids, refusal


def test_a_note_through_rest(me):
    response = me.http.post("/api/notes", json={"title": " Two\nlines ", "body": "Text\r\n", "tags": ["#a / b", "A/B"]})
    note, path = response.json(), f"/api/notes/{response.json()['id']}"
    assert response.status_code == 201
    assert (note["kind"], note["title"], note["body"], note["tags"]) == ("note", "Two lines", "Text\r\n", ["a/b"])
    renamed = me.patch(path, title="Renamed")
    assert (renamed["body"], renamed["tags"], renamed["version"]) == ("Text\r\n", ["a/b"], 2)
    assert me.patch(path, title="Renamed")["version"] == 2
    assert me.patch(path, tags=None)["tags"] == []
    assert refusal(me.patch, path, title=None).message.startswith("title")
    assert "body" not in me.get("/api/notes")["items"][0]
    me.delete(path)
    assert refusal(me.get, path).status == 404


def test_a_note_through_mcp(me):
    note = me.tool("create_note", title="First", body="One")
    assert refusal(me.tool, "update_note", id=note["id"], body="Two").message.startswith("version")
    assert me.tool("update_note", id=note["id"], body="Two", version=1)["version"] == 2
    assert me.tool("get_note", id=note["id"])["body"] == "Two"
    assert ids(me.tool("list_notes")) == [note["id"]]
    assert "not a task" in refusal(me.tool, "get_task", id=note["id"]).message
    me.tool("delete_note", id=note["id"])
    assert me.tool("list_notes") == {"total": 0}


def test_a_stale_write_gets_the_current_record(me):
    path = f"/api/notes/{me.post('/api/notes', title='Shared', body='One')['id']}"
    me.patch(path, body="Two", version=1)
    refused = refusal(me.patch, path, body="Three", version=1)
    assert (refused.status, refused.reply["current"]["body"]) == (409, "Two")


def test_find_must_match_exactly_once(me):
    path = f"/api/records/{me.post('/api/notes', title='Edit me', body='red green red')['id']}/edit"
    assert "more than once" in refusal(me.post, path, find="red", replace="x").message
    assert "does not occur" in refusal(me.post, path, find="blue", replace="x").message
    assert refusal(me.post, path, find="green").status == 422
    assert me.post(path, find="green ", replace="")["body"] == "red red"
    assert me.post(path, append="More.")["body"] == "red red\n\nMore."


def test_simultaneous_appends_are_all_kept(me):
    note = me.post("/api/notes", title="Busy")
    lines = [f"line {n}" for n in range(50)]
    with ThreadPoolExecutor(50) as pool:
        list(pool.map(lambda line: me.post(f"/api/records/{note['id']}/edit", append=line), lines))
    stored = me.get(f"/api/notes/{note['id']}")
    assert (sorted(stored["body"].split("\n\n")), stored["version"]) == (sorted(lines), 51)


def test_lists_filter_and_page(me):
    backend = me.post("/api/notes", title="Pools", body="Connections are reused.", tags=["Area/backend"])
    lookalike = me.post("/api/notes", title="100% wide", tags=["areas"])
    assert ids(me.get("/api/notes", tag="area")) == [backend["id"]]
    assert ids(me.get("/api/notes", tag="backend")) == []
    assert ids(me.get("/api/notes", q="reuse connection")) == [backend["id"]]
    assert ids(me.get("/api/notes", q="%")) == [lookalike["id"]]
    pages = [me.get("/api/notes", limit=1, offset=offset) for offset in (0, 1, 5)]
    assert [(ids(page), page["total"]) for page in pages] == [([lookalike["id"]], 2), ([backend["id"]], 2), ([], 2)]
    assert {tag["tag"] for tag in me.get("/api/tags")["items"]} == {"area", "area/backend", "areas"}


def test_a_change_touches_nothing_but_the_field_that_it_names(me):
    body = "---\r\na: b: c\r\n---\r\n\\*kept\\*  \n\t[[Elsewhere]]\n\n"
    before = me.post("/api/notes", title="Plan: first", body=body, project_id=me.project()["id"], force=True)
    me.tool("update_note", id=before["id"], tags=["label"])
    after = me.get(f"/api/notes/{before['id']}")
    changed = {name for name in before if before[name] != after[name]} - {"updated_at"}
    assert (changed, after["body"]) == ({"tags", "version", "editor_channel"}, body)
