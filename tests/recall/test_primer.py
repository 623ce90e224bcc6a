from sqlalchemy import text

BULK_TASKS = text("""
    WITH made AS (
        INSERT INTO records
            (kind, owner_id, project_id, title, body, tags, version, created_at, updated_at, editor_channel)
        SELECT 'task', :user, :project, n || repeat(' long title', 40), '', '{}', 1, now(), now(), 'rest'
        FROM generate_series(1, 5000) n RETURNING id
    )
    INSERT INTO tasks (id, status) SELECT id, 'todo' FROM made
""")


def test_the_primer_of_a_huge_project_fits_and_has_every_section(server, me):
    project = me.project(goal="Sell hats. " * 300)
    session, where = me.session(project), {"project_id": project["id"]}
    plan = me.post("/api/plans", title="Launch", steps=["Mine", "Theirs", "Urgent", "Later"], **where)
    mine, theirs, urgent, later = [step["id"] for step in plan["steps"]]
    me.patch(f"/api/tasks/{urgent}", priority="urgent")
    me.patch(f"/api/tasks/{later}", blocked_by=[urgent])
    me.post(f"/api/tasks/{theirs}/claim", session_id="rival")
    me.post("/api/systems", title="Checkout", **where)
    session.tool("add_task_log", id=mine, content="Halfway. " * 500)
    with server.database() as db:
        db.execute(BULK_TASKS, {"user": me.user.id, "project": project["id"]})

    primer = session.tool("enter_project")["primer"]
    assert len(primer) <= 4000
    marks = [
        "Mine (",
        "Halfway",
        "Sell hats",
        "0 of 4 steps",
        "Urgent (",
        "Later (",
        "Theirs (",
        "Checkout",
        "Left out",
    ]
    positions = [primer.index(mark) for mark in marks]
    assert positions == sorted(positions)
    ready_shown = sum("long title" in line for line in primer.splitlines())
    assert f"{5000 - ready_shown} more ready tasks" in primer

    picture = me.get(f"/api/projects/{project['id']}/overview")
    totals = [picture[part]["total"] for part in ("plans", "ready", "waiting", "held", "systems")]
    assert totals == [1, 5001, 1, 2, 1]


def test_a_session_outside_any_project_gets_its_task_back(me):
    session = me.session(cwd="/src/scratch")
    session.tool("add_task_log", id=me.post("/api/tasks", title="Sort photos")["id"], content="Done up to March.")
    assert "Done up to March." in session.start("compact")["context"]
