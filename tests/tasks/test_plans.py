from tests.support.client import ids, refusal

PLAN = {
    "title": "Move billing to Stripe",
    "body": "Goal: take card payments through Stripe. Approach: customers first, then subscriptions.",
    "steps": ["Import customers", {"title": "Import subscriptions", "body": "Keep the anchors."}, "Switch checkout"],
}


def test_a_plan_has_ordered_steps_and_shows_progress(me):
    project = me.project()
    plan = me.session(project).tool("start_plan", **PLAN)
    first, second, third = [step["id"] for step in plan["steps"]]
    assert (plan["created"], plan["next_step"]["id"]) == (True, first)
    assert me.tool("reorder_steps", id=plan["id"], task_ids=[third])["next_step"]["id"] == third
    added = me.post("/api/tasks", title="Announce it", milestone_id=plan["id"])["id"]
    assert ids(me.get("/api/tasks", milestone_id=plan["id"], order="plan")) == [third, first, second, added]
    assert me.tool("next_task", milestone_id=plan["id"])["task"]["id"] == third
    me.patch(f"/api/tasks/{third}/status", status="done")
    me.patch(f"/api/tasks/{first}", blocked_by=[second])
    [summary] = me.get(f"/api/projects/{project['id']}")["milestones"]
    assert (summary["steps_done"], summary["step_count"], summary["next_step"]["id"]) == (1, 4, second)


def test_starting_a_plan_again_hands_it_back(me):
    where = {"project_id": me.project()["id"]}
    plan = me.tool("start_plan", **PLAN, **where)
    me.wait_until_embedded()
    reworded = {"title": "Migrate our billing to Stripe", "body": "Take payments with Stripe; move the customers over."}
    for again in (PLAN, reworded):
        reply = me.tool("start_plan", **again, **where)
        assert (reply["id"], reply["created"], reply["next_step"]["title"]) == (plan["id"], False, "Import customers")
    assert me.get("/api/tasks")["total"] == 3
    assert me.tool("start_plan", **PLAN | {"title": "Move billing to Adyen"}, **where)["created"]
    forced = me.tool("start_plan", **PLAN, **where, force=True)
    for finished in (plan, forced):
        me.tool("update_milestone", id=finished["id"], status="done")
    assert me.tool("start_plan", **PLAN, **where)["created"]


def test_milestones_live_under_their_project(me):
    route, elsewhere = (f"/api/projects/{me.project()['id']}/milestones" for _ in range(2))
    beta, launch = me.post(route, title="Beta"), me.post(route, title="Launch")
    assert (beta["status"], beta["order_index"], launch["order_index"]) == ("active", 0, 1)
    me.patch(f"{route}/{beta['id']}", order_index=5)
    assert ids(me.get(route)) == [launch["id"], beta["id"]]
    assert refusal(me.get, f"{elsewhere}/{beta['id']}").status == 404
    assert refusal(me.tool, "create_milestone", title="Adrift").message.startswith("project_id")
    me.delete(f"{route}/{launch['id']}")
    assert ids(me.tool("list_milestones")) == [me.tool("get_milestone", id=beta["id"])["id"]]
