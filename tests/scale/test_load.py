import json
import signal
from concurrent.futures import ThreadPoolExecutor

import psutil
from sqlalchemy import text

from tests.support.client import Client, offered, refusal
from tests.support.server import Server, eventually


def test_a_hundred_simultaneous_clients_get_no_error(server, me):
    def visit(number):
        client = Client(server.url, key=me.key)
        note = client.post("/api/notes", title=f"Visit {number}", force=True)
        client.session().prompt("what was the last visit about")
        client.search("visit")
        return client.get(f"/api/notes/{note['id']}")["title"]

    with ThreadPoolExecutor(100) as pool:
        assert list(pool.map(visit, range(100))) == [f"Visit {number}" for number in range(100)]


def test_prompts_and_new_notes_do_not_wait_for_a_bulk_embedding(own_server):
    me = own_server.start().new_user()
    me.post("/api/notes", title="Readings", body=" ".join(map(str, range(150_000))), force=True)
    note = me.post("/api/notes", title="Zeppelin mooring", body="Tie the airship's nose to the mast.")

    def is_embedded():
        with own_server.database() as db:
            return db.scalar(text("SELECT embedding IS NOT NULL FROM chunks WHERE record_id = :id"), note)

    eventually(is_embedded)
    assert note["id"] in offered(me.session().prompt("how is the zeppelin moored to the mast"))
    assert me.get("/api/status")["pending_embeddings"]


def test_while_everything_waits_hook_events_are_shed(server, me):
    note = me.post("/api/notes", title="Contended")
    waiting = text("SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'")

    def all_are_waiting():
        with server.database() as db:
            return db.scalar(waiting) >= 16

    with ThreadPoolExecutor(40) as pool, server.database() as db:
        db.execute(text("SELECT FROM records WHERE id = :id FOR UPDATE"), note)
        for _ in range(20):
            pool.submit(me.post, f"/api/records/{note['id']}/edit", append="More")
        eventually(all_are_waiting)
        prompts = []
        eventually(
            lambda: prompts.append(pool.submit(me.session().prompt, "hello")) or any(p.done() for p in prompts), 10
        )
        assert "overloaded" in next(prompt for prompt in prompts if prompt.done()).result()["notices"][0]


def test_several_workers_serve_and_stop_together():
    with Server(SCRIBE_LOG_FORMAT="json", SCRIBE_EMBEDDING_MODEL="none/such", HF_HUB_OFFLINE="1") as server:
        me = server.start("--workers", "2").new_user()
        assert me.tool("get_note", id=me.post("/api/notes", title="Shared")["id"])["title"] == "Shared"
        eventually(lambda: "did not load" in server.log.read_text())
        children = psutil.Process(server.process.pid).children()
        server.stop(signal.SIGTERM)
        eventually(
            lambda: not [child for child in children if child.is_running() and child.status() != psutil.STATUS_ZOMBIE]
        )
        [entry, *_] = [json.loads(line) for line in server.log.read_text().splitlines() if "did not load" in line]
        assert (entry["level"], entry["logger"]) == ("WARNING", "scribe.index.indexer")


def test_metrics_are_for_admins_and_their_keys(server, me):
    me.search("anything")
    assert refusal(me.get, "/api/metrics").status == 403
    scraper = server.new_key(server.new_user(admin=True).user, "read")
    metrics = scraper.http.get("/api/metrics").text
    assert 'scribe_operation_seconds_count{channel="rest",operation="semantic_search",status="200"}' in metrics
    assert "scribe_pending_embeddings" in metrics
