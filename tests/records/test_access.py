from sqlmodel import delete

from scribe.accounts.models import Group, GroupMember
from scribe.records.models import Share
from tests.support.client import ids, offered, refusal


def everywhere(client, record):
    """Whether each way of finding the record does."""
    return {
        client.http.get(f"/api/records/{record['id']}").is_success,
        client.http.get(f"/api/records/{record['id']}/versions").is_success,
        record["id"] in ids(client.get("/api/records")),
        record["id"] in ids(client.search(record["title"])),
        bool(client.get("/api/tags", q=record["tags"][0])["total"]),
    }


def test_strangers_and_admins_see_nothing(server, me, other):
    note = me.post("/api/notes", title="Quarterly salaries", tags=["private"])
    assert everywhere(me, note) == {True}
    assert everywhere(other, note) == everywhere(server.new_user(admin=True), note) == {False}
    assert refusal(other.patch, f"/api/notes/{note['id']}", title="Mine").status == 404
    assert refusal(other.post, "/api/notes", title="In", project_id=me.project()["id"]).status == 404


def test_a_viewer_reads_but_does_not_write_and_learns_nothing_of_the_project(me, other, share):
    note = me.post("/api/notes", title="Release steps", tags=["ops"], project_id=me.project("Secret")["id"])
    share(note, other, "viewer")
    seen = other.get(f"/api/notes/{note['id']}")
    assert everywhere(other, note) == {True}
    assert (seen["owner"], seen["role"], seen["project"], seen["project_id"]) == ("Author", "viewer", None, None)
    assert refusal(other.post, f"/api/records/{note['id']}/edit", append="x").status == 403
    assert refusal(other.delete, f"/api/notes/{note['id']}").status == 403


def test_an_author_who_loses_the_project_loses_what_they_wrote(server, me, other):
    project = me.project()
    with server.database() as db:
        db.add(group := Group(name=f"team {project['id']}"))
        db.flush()
        db.add_all([GroupMember(group_id=group.id, user_id=other.user.id)])
        db.add(Share(record_id=project["id"], group_id=group.id, role="editor"))
    note = other.post("/api/notes", title="Cache warming", tags=["perf"], project_id=project["id"])
    assert everywhere(other, note) == everywhere(me, note) == {True}
    assert refusal(other.delete, f"/api/projects/{project['id']}").status == 403
    with server.database() as db:
        db.exec(delete(GroupMember).filter_by(group_id=group.id))
    assert everywhere(other, note) == {False}


def test_an_editor_cannot_carry_off_anothers_record(me, other, share):
    project = me.project()
    note = me.post("/api/notes", title="Stays", project_id=project["id"])
    share(project, other, "editor")
    assert refusal(other.patch, f"/api/notes/{note['id']}", project_id=None).status == 403
    assert other.patch(f"/api/notes/{note['id']}", title="Edited")["owner"] == "Author"
    assert me.get(f"/api/notes/{note['id']}")["edited_by"] == "Colleague"


def test_sharing_puts_nothing_into_a_session_until_the_project_is_bound(me, other, share):
    project = me.project()
    rule = me.post("/api/rules", title="No force", commands=["git push -f"], project_id=project["id"])
    share(project, other, "viewer")
    share(me.post("/api/rules", title="Never rewrite history", commands=["git push -f"]), other, "viewer")
    session = other.session(project)
    assert f"#{project['id']} Shop" in session.start()["context"]
    assert offered(session.command("git push -f")) == []
    session.tool("bind_repository", id=project["id"])
    reply = session.command("git push -f")
    assert offered(reply) == [rule["id"]]
    assert "by Author" in reply["context"]
