from tests.support.client import ids, refusal


def task(client, title, **fields):
    return client.post("/api/tasks", title=title, force=True, **fields)["id"]


def test_the_best_ready_task_comes_next(me):
    low = task(me, "Tidy", priority="low")
    plain = task(me, "Document")
    schema = task(me, "Schema", due_date="2031-01-01")
    urgent = task(me, "Release", priority="urgent", blocked_by=[schema])
    part = task(me, "Outline", parent_id=plain)
    assert ids(me.get("/api/tasks", ready=True, order="best")) == [schema, part, low]
    assert me.get(f"/api/tasks/{schema}")["blocks"] == [{"id": urgent, "title": "Release", "status": "todo"}]
    for expected in (schema, urgent, part, plain, low):
        assert me.tool("next_task")["task"]["id"] == expected
        me.patch(f"/api/tasks/{expected}/status", status="done")
    assert me.post("/api/tasks/next")["task"] is None


def test_cycles_are_refused(me):
    first = task(me, "First")
    second = task(me, "Second", blocked_by=[first])
    third = task(me, "Third", blocked_by=[second])
    child = task(me, "Child", parent_id=first)
    for target, change in [
        (first, {"blocked_by": [third]}),
        (first, {"blocked_by": [first]}),
        (first, {"parent_id": child}),
        (child, {"blocked_by": [first]}),
    ]:
        assert "cycle" in refusal(me.patch, f"/api/tasks/{target}", **change).message
    assert me.get(f"/api/tasks/{first}")["version"] == 1
    assert me.patch(f"/api/tasks/{third}", blocked_by=[first])["version"] == 2


def test_a_trashed_blocker_blocks_again_once_restored(me):
    blocker = task(me, "Blocker")
    waiting = task(me, "Waiting", blocked_by=[blocker])
    me.delete(f"/api/tasks/{blocker}")
    assert ids(me.get("/api/tasks", ready=True)) == [waiting]
    me.post(f"/api/records/{blocker}/restore")
    assert me.get(f"/api/tasks/{waiting}")["blocked"]


def test_references_to_what_the_caller_cannot_see_leak_nothing(me, other, share):
    project = me.project()["id"]
    secret = task(me, "Secret", project_id=project)
    plan = me.post(f"/api/projects/{project}/milestones", title="Secret plan")["id"]
    system = me.post("/api/systems", title="Secret system", project_id=project, area="Billing")["id"]
    blocker = task(me, "Secret blocker")
    ties = {"parent_id": secret, "caused_by_id": secret, "milestone_id": plan}
    shared = task(me, "Shared", blocked_by=[blocker], system_ids=[system], **ties)
    task(me, "Secret part", parent_id=shared)
    me.post(f"/api/tasks/{shared}/logs", content="Begun.", session_id="Secret session")
    me.post(f"/api/records/{shared}/supersede", superseded_by=secret)
    share({"id": shared}, other, "editor")

    for seen in (other.get(f"/api/tasks/{shared}"), other.get("/api/tasks")["items"][0]):
        assert "Secret" not in str(seen)
        assert not any(seen.get(name) for name in (*ties, "blocked", "superseded_by"))
        assert seen["claim"]["holder"] == "Author"
    assert ids(other.get("/api/tasks", area="Billing")) == []
    assert refusal(other.get, "/api/tasks", milestone_id=plan).status == 404
    assert refusal(other.post, "/api/tasks", title="Probe", blocked_by=[secret]).status == 404

    other.patch(f"/api/tasks/{shared}", blocked_by=[])
    other.post(f"/api/records/{shared}/systems", system_ids=[])
    kept = me.get(f"/api/tasks/{shared}")
    assert (kept["blockers"][0]["id"], kept["systems"][0]["id"]) == (blocker, system)


def test_a_moved_task_leaves_its_project_behind(me):
    here, there = me.project()["id"], me.project()["id"]
    plan = me.post(f"/api/projects/{here}/milestones", title="Plan")["id"]
    system = me.post("/api/systems", title="Cart", project_id=here)["id"]
    parent = task(me, "Parent", project_id=here)
    mover = task(me, "Mover", parent_id=parent, milestone_id=plan, system_ids=[system])
    child = task(me, "Child", parent_id=mover)
    moved = me.patch(f"/api/tasks/{mover}", project_id=there)
    assert (moved["parent_id"], moved["milestone_id"], moved["systems"], moved["subtasks"]) == (None, None, [], [])
    assert me.get(f"/api/tasks/{child}")["parent_id"] is None
    assert "another project" in refusal(me.patch, f"/api/tasks/{mover}", milestone_id=plan).message
    assert "stays" in refusal(me.patch, f"/api/systems/{system}", project_id=there).message
