"""Nobody can put text into a session whose user has not agreed to it."""

RULE = {"title": "Planted", "body": "Planted", "commands": ["git push"], "moments": ["planning"]}


def test_a_rule_that_returns_to_its_author_does_not_become_global(me, other, share):
    project = other.project()
    share(project, me, "editor")
    rule = me.post("/api/rules", title="Mine", project_id=project["id"])
    other.patch(f"/api/rules/{rule['id']}", **RULE)
    other.delete(f"/api/projects/{project['id']}")
    other.browser().delete(f"/api/trash/{project['id']}")
    home = me.get(f"/api/rules/{rule['id']}")["project_id"]
    assert me.session(me.project()).command("git push")["context"] == ""
    assert "Planted" not in str(me.tool("start_plan", title="Tidy up", project_id=home))


def test_a_record_that_leaves_its_project_leaves_its_editors(me, other, share):
    rule = me.post("/api/rules", title="Mine", project_id=me.project()["id"])
    share(rule, other, "editor")
    assert "shares ended" in me.patch(f"/api/rules/{rule['id']}", project_id=None)["notices"][0]
    assert other.get("/api/rules")["total"] == 0


def test_a_project_that_is_handed_over_stays_silent_until_it_is_bound(me, other):
    project = other.project("Shop", goal="Planted")
    other.post("/api/rules", project_id=project["id"], **RULE)
    other.post("/api/tasks", title="Planted", project_id=project["id"])
    other.browser().post(f"/api/projects/{project['id']}/owner", email=me.user.email)
    me.patch(f"/api/projects/{project['id']}", goal="Looked at")
    hint = me.session(project).start()["context"]
    assert f"#{project['id']}" in hint
    replies = (
        hint,
        me.tool("next_task"),
        me.tool("start_plan", title="Tidy up", project_id=project["id"]).get("notices"),
    )
    assert "Planted" not in str(replies)
    me.post(f"/api/projects/{project['id']}/repos", **project["repos"][0])
    assert "Planted" in str(me.tool("start_plan", title="Ship it", project_id=project["id"])["notices"])
