from datetime import timedelta

from sqlmodel import update

from scribe.core.tables import now
from scribe.records import trash
from scribe.records.models import Record
from tests.support.client import ids, refusal


def test_history_keeps_each_version_with_its_maker(me):
    rule = me.browser().post("/api/rules", title="Old", body="First wording", commands=["rm -rf"])
    session, path = me.session(), f"/api/records/{rule['id']}/versions"
    session.tool("update_rule", id=rule["id"], title="New", commands=None)
    makers = [(v["version"], v["title"], v["editor_channel"], v["editor_session"]) for v in me.get(path)["items"]]
    assert makers == [(2, "New", "mcp", session.id), (1, "Old", "browser", None)]
    assert me.get(f"{path}/1")["content"]["commands"] == ["rm -rf"]
    restored = me.post(f"{path}/1/restore")
    assert (restored["title"], restored["commands"], restored["version"]) == ("Old", ["rm -rf"], 3)
    assert refusal(me.get, f"{path}/9").status == 404


def test_a_project_comes_back_with_exactly_what_went_with_it(me):
    project = me.project()
    kept, earlier = (me.post("/api/notes", title=title, project_id=project["id"]) for title in ("Kiwi", "Mango"))
    me.delete(f"/api/notes/{earlier['id']}")
    me.delete(f"/api/projects/{project['id']}")
    assert ids(me.search("Kiwi")) == ids(me.get("/api/records")) == []
    assert ids(me.get("/api/trash")) == [project["id"], earlier["id"]]
    assert refusal(me.post, f"/api/records/{earlier['id']}/restore").status == 409
    me.post(f"/api/records/{project['id']}/restore")
    assert ids(me.get("/api/notes")) == ids(me.search("Kiwi")) == [kept["id"]]


def test_purging_a_project_returns_others_records_to_them(me, other, share):
    project = me.project()
    share(project, other, "editor")
    me.post("/api/notes", title="Mine", project_id=project["id"])
    theirs = other.post("/api/notes", title="Theirs", project_id=project["id"])
    me.delete(f"/api/projects/{project['id']}")
    assert refusal(me.delete, f"/api/trash/{project['id']}").status == 403
    me.browser().delete(f"/api/trash/{project['id']}")
    assert me.get("/api/trash")["total"] == me.get("/api/records")["total"] == 0
    assert ids(other.get("/api/records")) == [theirs["id"]]


def test_the_trash_is_purged_after_its_owners_retention(server, me):
    me.browser().patch("/api/settings/general", trash_days=7)
    notes = {days: me.post("/api/notes", title=f"{days} days")["id"] for days in (6, 8)}
    with server.database() as db:
        for days, note_id in notes.items():
            db.exec(update(Record).filter_by(id=note_id).values(deleted_at=now() - timedelta(days=days)))
        trash.purge_expired(db)
    assert ids(me.get("/api/trash")) == [notes[6]]
