TOKEN = "ghp_" + "Zq7" * 12
WORD = "Zq7Zq7hunter"


def test_no_way_in_leaves_a_credential_in_any_table_or_in_the_log(server, me):
    remotes = [
        f"https://me:{WORD}@example.com/acme/a.git",
        f"https://me:{WORD}/x@example.com/acme/b.git",
        f"oauth2:{WORD}@example.com:acme/c.git",
        f"{TOKEN}@example.com:acme/d.git",
        f"https://example.com/acme/e.git?private_token={WORD}",
    ]
    project = me.post("/api/projects", title="Shop", repos=[{"remote": remote} for remote in remotes])
    fields = {"title": TOKEN, "tags": [TOKEN, remotes[0]], "body": f"Authorization: Bearer {WORD * 2}"}
    task = me.tool("create_task", project_id=project["id"], **fields)
    me.tool("edit_record", id=task["id"], append=TOKEN)
    me.tool("add_task_log", id=task["id"], content=TOKEN)
    me.post("/api/rules", title="Mind the database", commands=["psql"])
    for remote in remotes:
        session = me.session(cwd="/src", repo={"remote": remote, "root": "/src"})
        assert f"project #{project['id']}" in session.start()["context"]
        assert session.command(f"PGPASSWORD={WORD} psql --password '{WORD} 2' {TOKEN}")["records"]
        session.event("turn_end", text=f"I set api_key: {WORD} and {TOKEN}.")
        session.event("session_end")
    assert me.get("/api/handoffs")["total"] == len(remotes)

    with server.engine.connect() as connection:
        tables = connection.exec_driver_sql("SELECT relname FROM pg_stat_user_tables").scalars().all()
        holding = "SELECT count(*) FROM {} t WHERE strpos(lower(t::text), 'zq7zq7') > 0"
        assert [table for table in tables if connection.exec_driver_sql(holding.format(table)).scalar()] == []
    assert "Zq7Zq7" not in server.log.read_text()


def test_history_names_only_ones_own_sessions(me, other, share):
    session = me.session()
    note = session.tool("create_note", title="First")
    session.tool("edit_record", id=note["id"], append="More")
    share(note, other, "viewer")
    path = f"/api/records/{note['id']}/versions"
    assert str(me.get(path)).count(session.id) == 2
    assert session.id not in f"{other.get(path)}{other.get(f'{path}/1')}"
