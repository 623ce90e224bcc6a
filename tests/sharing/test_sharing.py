from tests.support.client import ids, refusal


def test_a_share_is_announced_and_revoking_it_takes_effect_everywhere(me, other):
    project = me.project("Roadmap")
    note = me.post("/api/notes", title="Launch date", project_id=project["id"])
    shares = f"/api/records/{project['id']}/shares"
    me.post(shares, email=other.user.email, role="viewer")
    grant = me.post(shares, email=other.user.email, role="editor")
    [shared] = other.get("/api/shared")["items"]
    assert (shared["id"], shared["role"], shared["owner"]) == (project["id"], "editor", "Author")
    bell = other.get("/api/notifications")
    assert (bell["unread"], bell["items"][0]["title"]) == (1, "Roadmap")
    assert other.tool("get_record", id=ids(other.search("launch date"))[0])["owner"] == "Author"
    assert refusal(other.post, shares, email=me.user.email).status == 403

    me.delete(f"{shares}/{grant['id']}")
    assert refusal(other.tool, "get_record", id=note["id"]).status == 404
    assert [other.get(path)["total"] for path in ("/api/shared", "/api/notifications", "/api/records")] == [0, 0, 0]


def test_a_group_share_follows_its_members(admin, me, other):
    note = me.post("/api/notes", title="For the team")
    group = admin.post("/api/groups", name=f"Team {note['id']}", members=[other.user.email])
    assert me.post(f"/api/records/{note['id']}/shares", group_id=group["id"])["name"] == group["name"]
    assert ids(other.get("/api/shared")) == [note["id"]]
    admin.patch(f"/api/groups/{group['id']}", members=[])
    assert ids(other.get("/api/notes")) == []


def test_a_project_can_be_handed_over_and_a_share_left(me, other):
    project, browser = me.project(), me.browser()
    browser.post(f"/api/projects/{project['id']}/owner", email=other.user.email)
    assert [client.get(f"/api/projects/{project['id']}")["role"] for client in (me, other)] == ["admin", "owner"]
    assert refusal(me.delete, f"/api/projects/{project['id']}").status == 403
    browser.delete(f"/api/shared/{project['id']}")
    assert ids(me.get("/api/projects")) == []


def test_moving_a_record_needs_rights_on_both_sides(me, other):
    theirs, note = other.project(), me.post("/api/notes", title="Mine")
    shares = f"/api/records/{theirs['id']}/shares"
    other.post(shares, email=me.user.email, role="viewer")
    assert refusal(me.patch, f"/api/notes/{note['id']}", project_id=theirs["id"]).status == 403
    other.post(shares, email=me.user.email, role="editor")
    me.patch(f"/api/notes/{note['id']}", project_id=theirs["id"])
    other.post(shares, email=me.user.email, role="viewer")
    assert refusal(me.patch, f"/api/notes/{note['id']}", project_id=None).status == 403
