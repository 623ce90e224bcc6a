import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx2
from sqlalchemy import text

from tests.support.client import ClaudeSession, Client, Refused, ids, offered, refusal
from tests.support.server import eventually


def on_each(cluster):
    me = cluster.host.new_user()
    return [Client(replica.url, me.user, me.key) for replica in cluster.replicas]


def test_a_session_alternates_between_replicas(cluster):
    one, two = on_each(cluster)
    project = one.project()
    rule = one.post("/api/rules", title="No force", commands=["git push -f"])
    here = one.session(project)
    there = ClaudeSession(two, here.fields)
    here.start()
    assert (offered(there.command("git push -f")), offered(here.command("git push -f"))) == ([rule["id"]], [])
    one.patch(f"/api/rules/{rule['id']}", commands=["git reset --hard"])
    assert offered(there.command("git reset --hard")) == [rule["id"]]

    here.event("tool", tool={"name": "mcp__scribe__create_task", "use_id": "toolu_1"})
    task = two.tool("create_task", _use_id="toolu_1", title="Gift cards")
    there.tool("add_task_log", id=task["id"], content="Begun.")
    assert task["project_id"] == project["id"]
    assert refusal(one.post, f"/api/tasks/{task['id']}/claim", session_id="another").status == 409
    assert "This session holds" in here.start("compact")["context"]


def test_workers_embed_and_run_each_scheduled_job_once(cluster):
    one, two = on_each(cluster)
    note = one.post("/api/notes", title="Automobile upkeep")
    assert two.get("/api/status")["pending_embeddings"]
    with cluster.host.database() as db:  # the queue forgets a job that has succeeded
        db.execute(text("CREATE TABLE fired (name text, tick text)"))
        note_firing = "INSERT INTO fired VALUES (NEW.task_name, NEW.args->>'timestamp'); RETURN NEW;"
        db.execute(
            text(f"CREATE FUNCTION note_firing() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {note_firing} END $$")
        )
        db.execute(
            text("CREATE TRIGGER fired AFTER INSERT ON procrastinate_jobs FOR EACH ROW EXECUTE FUNCTION note_firing()")
        )

    def firings():
        with cluster.host.database() as db:
            return db.execute(text("SELECT * FROM fired")).all()

    with ExitStack() as stack:
        command = [sys.executable, "-m", "scribe", "worker"]
        workers = [
            stack.enter_context(subprocess.Popen(command, env=cluster.replicas[0].env, stdout=subprocess.PIPE))
            for _ in range(2)
        ]
        for worker in workers:
            stack.callback(worker.terminate)
            assert b"running" in worker.stdout.readline()
        two.wait_until_embedded()
        eventually(firings)
    assert ids(two.search("car maintenance")) == [note["id"]]
    assert len(firings()) == len(set(firings()))
    assert [worker.returncode for worker in workers] == [0, 0]


def test_a_restart_of_postgres_needs_none_of_scribe(cluster):
    one, two = on_each(cluster)
    note = one.post("/api/notes", title="Before")
    stopped = cluster.host.postgres_pid()
    os.kill(stopped, signal.SIGINT)

    def both_answer():
        with suppress(Refused):
            return cluster.host.postgres_pid() != stopped and ids(one.get("/api/notes")) == ids(
                two.get("/api/notes")
            ) == [note["id"]]

    eventually(both_answer)


def test_killing_a_replica_under_load_loses_no_acknowledged_write(cluster):
    clients, acknowledged = on_each(cluster), []

    def write(number):
        with suppress(httpx2.TransportError):
            acknowledged.append(clients[number % 2].post("/api/notes", title=f"Note {number}", force=True)["id"])
        if number == 60:
            cluster.replicas[0].stop(signal.SIGKILL)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, range(160)))
    assert 80 <= len(acknowledged) < 160
    assert set(acknowledged) <= set(ids(clients[1].get("/api/notes", limit=200)))
