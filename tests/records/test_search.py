import pytest
from sqlalchemy import text

from tests.support.client import ids, refusal

FILLER = "\n\n".join(
    f"Step {n} of the office move: pack box {n}, label it and stack it by the lift." for n in range(300)
)
NOTES = {
    "pool": ("Workers hang under load", "Raise maxPoolSize, or you get `QueuePool limit of size 5 overflow 10`."),
    "long": ("Office move", f"{FILLER}\n\nThe spare key to the server room is kept in the blue teapot."),
    "accents": ("Déploiement à Zürich", "Le café est prêt."),
    "chinese": ("部署说明", "生产环境的数据库每天凌晨备份到对象存储。"),
    "dates": ("Store timestamps in UTC", "Convert to the reader's zone only when showing them."),
}


@pytest.fixture(scope="module")
def store(server):
    client = server.new_user()
    notes = {name: client.post("/api/notes", title=title, body=body)["id"] for name, (title, body) in NOTES.items()}
    client.wait_until_embedded()
    return client, notes


@pytest.mark.parametrize(
    ("query", "expected", "shown"),
    [
        ("maxPoolSize", "pool", "maxPoolSize"),
        ("max_pool_size", "pool", "maxPoolSize"),
        ("TimeoutError: QueuePool limit of size 5 overflow 10 reached", "pool", "QueuePool"),
        ("where is the spare server room key", "long", "spare key"),
        ("deploiement zurich", "accents", "café"),
        ("CAFÉ", "accents", "café"),
        ("备份", "chinese", "备份"),
        ("Postgres数据库 backup", "chinese", "数据库"),
        ("how should we handle time zones", "dates", "zone"),
    ],
)
def test_the_right_note_comes_first_with_its_excerpt(store, query, expected, shown):
    client, notes = store
    best = client.tool("semantic_search", query=query)["items"][0]
    assert best["id"] == notes[expected]
    assert shown in best["excerpt"]


@pytest.mark.parametrize("query", ["how long should sourdough bread proof", "the offside rule in football", "???"])
def test_an_unrelated_query_returns_nothing(store, query):
    assert store[0].search(query)["items"] == []


def test_bad_searches_are_refused(me):
    assert refusal(me.search, "  ").message.startswith("q:")
    assert refusal(me.search, "x", limit=51).message.startswith("limit:")
    assert "the kinds are" in refusal(me.search, "x", content_type="poem").message


def test_an_edit_is_searchable_at_once_and_keeps_unchanged_vectors(server, me):
    note = me.post("/api/notes", title="Move", body=FILLER[:4000] + "\n\nAsk about the zeppelin.")
    chunks = text("SELECT id FROM chunks WHERE record_id = :id")
    with server.database() as db:
        before = set(db.scalars(chunks, note))
    me.post(f"/api/records/{note['id']}/edit", find="zeppelin", replace="xylophone")
    assert (ids(me.search("xylophone")), ids(me.search("zeppelin"))) == ([note["id"]], [])
    with server.database() as db:
        assert len(before - set(db.scalars(chunks, note))) == 1


def test_a_small_project_is_not_starved_by_a_huge_one(me, other, share):
    huge, small = me.project("Huge"), me.project("Small")
    for n in range(500):
        me.post("/api/notes", title=f"Retry failed payments, case {n}", project_id=huge["id"], force=True)
    wanted = me.post("/api/tasks", title="Declined cards get a second payment attempt", project_id=small["id"])
    rare = me.post("/api/notes", title="Misc", body="E_GRUMPY_4711 is harmless.", project_id=huge["id"], tags=["x/y"])
    me.wait_until_embedded()
    assert ids(me.search("retry failed payments", project_id=small["id"])) == [wanted["id"]]
    assert ids(me.search("retry failed payments", content_type="task")) == [wanted["id"]]
    assert len(ids(me.search("retry failed payments", limit=50))) == 50
    assert ids(me.search("E_GRUMPY_4711"))[0] == ids(me.search("harmless", tag="x"))[0] == rare["id"]
    assert ids(me.search("credit card was rejected, try again"))[0] == wanted["id"]
    share(small, other, "viewer")
    assert ids(other.search("retry failed payments")) == [wanted["id"]]


def test_a_long_query_is_ranked_by_its_opening(store):
    client, notes = store
    assert (
        ids(client.search("Timestamps should be stored in UTC and converted for the reader. " * 60))[0]
        == notes["dates"]
    )
