from concurrent.futures import ThreadPoolExecutor

from tests.support.client import ids, refusal


def test_status_and_logs(me):
    task = me.tool("create_task", title="Speed up checkout")
    assert task["status"] == "todo"
    me.tool("add_task_log", id=task["id"], content="Profiled it.")
    me.post(f"/api/tasks/{task['id']}/logs", content="The culprit is recalcShippingZones.")
    stored = me.get(f"/api/tasks/{task['id']}")
    assert [log["content"][:8] for log in stored["logs"]] == ["The culp", "Profiled"]
    assert stored["version"] == 1
    assert me.patch(f"/api/tasks/{task['id']}/status", status="in_progress")["status"] == "in_progress"
    assert me.tool("patch_task_status", id=task["id"], status="done")["version"] == 3
    assert ids(me.get("/api/tasks", status="todo")) == []
    assert ids(me.get("/api/tasks", status="done")) == ids(me.search("recalcShippingZones")) == [task["id"]]


def test_lists_filter_by_every_field(me):
    project = me.project()
    plan = me.post(f"/api/projects/{project['id']}/milestones", title="Launch")
    cause = me.tool("create_task", title="Cache the prices", milestone_id=plan["id"], due_date="2031-03-01")
    issue = me.tool(
        "create_task", title="Totals are stale", task_kind="issue", caused_by_id=cause["id"], priority="high"
    )
    assert (cause["project_id"], cause["milestone"], issue["caused_by_id"]) == (project["id"], "Launch", cause["id"])
    for found, filters in [
        (cause, {"milestone_id": plan["id"]}),
        (cause, {"project_id": project["id"]}),
        (cause, {"due_before": "2031-03-01", "due_after": "2031-03-01"}),
        (issue, {"task_kind": "issue"}),
        (issue, {"priority": "high", "status": "open"}),
        (issue, {"q": "stale"}),
    ]:
        assert ids(me.get("/api/tasks", **filters)) == ids(me.tool("list_tasks", **filters)) == [found["id"]]
    cleared = me.patch(f"/api/tasks/{cause['id']}", due_date=None, milestone_id=None)
    assert (cleared["due_date"], cleared["milestone_id"], cleared["title"]) == (None, None, "Cache the prices")
    assert me.post(f"/api/records/{cause['id']}/versions/1/restore")["due_date"] == "2031-03-01"
    assert refusal(me.post, "/api/tasks", title="Lost", milestone_id=issue["id"]).status == 404


def test_get_task_leads_with_its_logs(me):
    task = me.post("/api/tasks", title="Tune the cache", body="A long brief.")
    me.post(f"/api/tasks/{task['id']}/logs", content="Halfway.")
    assert list(me.tool("get_task", id=task["id"]))[:3] == ["id", "title", "logs"]


def test_a_spike_closes_with_its_answer(me):
    spike = me.post("/api/tasks", title="Is SQLite enough?", task_kind="spike", time_limit_minutes=90)
    assert refusal(me.tool, "patch_task_status", id=spike["id"], status="done").message.startswith("answer")
    assert me.tool("patch_task_status", id=spike["id"], status="done", answer="No: walCheckpoint stalls.")["answer"]
    assert ids(me.search("walCheckpoint")) == [spike["id"]]


def test_simultaneous_appends_and_logs_are_all_kept(me):
    task = me.post("/api/tasks", title="Busy")["id"]
    with ThreadPoolExecutor(100) as pool:
        writes = [pool.submit(me.post, f"/api/records/{task}/edit", append=f"<{n}>") for n in range(50)]
        writes += [
            pool.submit(me.post, f"/api/tasks/{task}/logs", content=f"{n}", session_id=f"s{n}") for n in range(50)
        ]
    assert [write.exception() for write in writes] == [None] * 100
    assert sorted(me.get(f"/api/tasks/{task}")["body"].split()) == sorted(f"<{n}>" for n in range(50))
    logs = me.get(f"/api/tasks/{task}/logs", limit=100)["items"]
    assert sorted(int(log["content"]) for log in logs) == list(range(50))
