import hashlib

from sqlalchemy import text

from tests.support.client import Client, refusal


def test_a_key_is_shown_once_and_stored_as_a_hash(server, me):
    created = me.browser().post("/api/api-keys", name="laptop", scope="read")
    secret = created["key"]
    assert secret.startswith("fmcp_")
    assert len(secret) == 48
    assert created["api_key"]["prefix"] == secret[:12]
    assert secret not in str(me.get("/api/api-keys"))
    with server.database() as db:
        stored = db.scalar(text("SELECT secret_hash FROM api_keys WHERE id = :id"), created["api_key"])
    assert stored == hashlib.sha256(secret.encode()).hexdigest()


def test_use_is_noted(me):
    me.session().start()
    me.tool("list_notes")
    [listing] = me.get("/api/api-keys")["items"]
    assert all(listing[name] for name in ("last_used_at", "last_hook_at", "last_tool_at"))


def test_revoking_takes_effect_at_once(server, me, other):
    created = me.browser().post("/api/api-keys", name="old")
    holder = Client(server.url, key=created["key"])
    assert holder.get("/api/auth/me")["id"] == me.user.id
    assert refusal(other.delete, f"/api/api-keys/{created['api_key']['id']}").status == 404
    me.delete(f"/api/api-keys/{created['api_key']['id']}")
    assert refusal(holder.get, "/api/auth/me").status == 401
    assert refusal(holder.post, "/mcp").status == 401


def test_a_read_key_changes_nothing(server, me):
    note = me.post("/api/notes", title="Readable")
    reader = server.new_key(me.user, "read")
    assert reader.tool("get_note", id=note["id"])["title"] == "Readable"
    assert refusal(reader.patch, f"/api/notes/{note['id']}", title="No").status == 403
    assert refusal(reader.tool, "delete_note", id=note["id"]).status == 403
    assert reader.session().prompt("hello")["context"] == ""


def test_no_key_creates_keys(me):
    assert refusal(me.post, "/api/api-keys", name="child").status == 403
