from tests.support.client import ids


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
