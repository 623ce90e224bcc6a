import asyncio
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from sqlalchemy import text

from tests.support.client import PASSWORD, Client, ids, refusal
from tests.support.server import eventually


def test_disabling_a_user_ends_their_sessions_and_keys(admin, me):
    browser = me.browser()
    admin.patch(f"/api/admin/users/{me.user.id}", is_disabled=True)
    assert [refusal(client.get, "/api/auth/me").status for client in (me, browser)] == [401, 401]
    assert refusal(me.browser).status == 401
    admin.patch(f"/api/admin/users/{me.user.id}", is_disabled=False)
    assert me.browser().get("/api/api-keys")["total"] == 0


def test_the_last_admin_stays(own_server):
    admin = own_server.start().new_user(admin=True).browser()
    path = f"/api/admin/users/{admin.user.id}"
    refusals = [
        refusal(admin.patch, path, is_admin=False),
        refusal(admin.patch, path, is_disabled=True),
        refusal(admin.delete, path),
    ]
    assert [refused.status for refused in refusals] == [409] * 3


def test_removing_a_user_costs_nobody_else_a_record(admin, me, other, share):
    mine, theirs = me.project("Mine"), other.project("Theirs")
    share(mine, other, "editor")
    share(theirs, me, "editor")
    left_behind = me.post("/api/notes", title="Written for them", project_id=theirs["id"])
    returned = other.post("/api/notes", title="Written for me", project_id=mine["id"])
    me.post("/api/notes", title="Private", project_id=mine["id"])
    admin.delete(f"/api/admin/users/{me.user.id}")
    assert sorted(ids(other.get("/api/notes"))) == [left_behind["id"], returned["id"]]


def test_the_logs_hold_what_was_done_and_no_text(server, admin, me, other):
    refusal(Client(server.url).post, "/api/auth/login", email=me.user.email, password="mistyped")
    key = me.browser().post("/api/api-keys", name="laptop")
    note = me.tool("create_note", title="Unmentionable", body="Unmentionable")
    me.post(f"/api/records/{note['id']}/shares", email=other.user.email, role="editor")
    audit = admin.get("/api/admin/logs/audit", user_id=me.user.id)
    assert [entry["action"] for entry in audit["items"]] == ["share_record", "create_note", "create_api_key", "sign_in"]
    assert f"id={note['id']}" in audit["items"][1]["detail"]
    assert admin.get("/api/admin/logs/audit", q="sign_in_refused")["total"]
    [usage] = admin.get("/api/admin/logs/usage", user_id=me.user.id, q="create_note")["items"]
    assert (usage["calls"], usage["channel"]) == (1, "mcp")
    everything = f"{audit}{admin.get('/api/admin/logs/errors')}{server.log.read_text()}"
    assert not [secret for secret in ("Unmentionable", key["key"], PASSWORD, "mistyped") if secret in everything]


def test_reindexing_mends_the_index(server, admin, me):
    note = me.post("/api/notes", title="Quokka")
    with server.database() as db:
        db.execute(text("DELETE FROM chunks WHERE record_id = :id"), note)
    admin.post("/api/admin/vacuum")
    admin.post("/api/admin/reindex")
    eventually(lambda: ids(me.search("quokka")) == [note["id"]])
    state = admin.get("/api/admin/state")
    assert state["versions"]["PostgreSQL"].startswith("18")
    assert "failed" not in state["jobs"]


class Searxng(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(
            {"/search?q=pgvector&format=json": 200, "/search?q=bot&format=json": 429}.get(self.path, 403)
        )
        self.end_headers()
        self.wfile.write(
            json.dumps({"results": [{"title": "Docs", "url": "https://example.org", "content": "Text"}]}).encode()
        )

    def log_message(self, *_):
        pass


def test_the_web_search_tool_appears_once_it_is_set(admin, me):
    async def tool_names():
        async with me.mcp() as client:
            return [tool.name for tool in await client.list_tools()]

    assert "search_web" not in asyncio.run(tool_names())
    with HTTPServer(("127.0.0.1", 0), Searxng) as searxng:
        threading.Thread(target=searxng.serve_forever, args=(0.05,), daemon=True).start()
        host = f"127.0.0.1:{searxng.server_port}"
        me.browser().patch("/api/settings/web-search", searxng_url=f"http://{host}/")
        assert "search_web" in asyncio.run(tool_names())
        admin.patch("/api/settings/instance", allowed_hosts=[])
        assert "private address" in refusal(me.tool, "search_web", query="pgvector").message
        admin.patch("/api/settings/instance", allowed_hosts=[host])
        assert me.tool("search_web", query="pgvector")["items"][0]["url"] == "https://example.org"
        assert "search.formats" in refusal(me.tool, "search_web", query="other").message
        assert "pass_ip" in refusal(me.tool, "search_web", query="bot").message
        searxng.shutdown()
