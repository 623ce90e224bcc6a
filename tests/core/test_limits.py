"""The limits of docs/limits.md: the limit itself is taken, and one more is refused by name."""

import json
import sys

import psutil
import pytest

from scribe.main import OPERATIONS
from tests.support.client import Client, refusal
from tests.support.transfer import upload, zipped


def letters(count):
    return "x" * count


def words(count):
    return [f"w{number}" for number in range(count)]


@pytest.mark.parametrize(
    ("route", "field", "make", "limit"),
    [
        ("notes", "title", letters, 500),
        ("notes", "tags", words, 100),
        ("notes", "tags", lambda count: [letters(count)], 100),
        ("projects", "goal", letters, 4000),
        ("projects", "repos", lambda count: [{"remote": f"example.com/{word}"} for word in words(count)], 100),
        ("rules", "commands", words, 50),
        ("rules", "when_to_apply", letters, 4000),
        ("snippets", "code", letters, 30_000),
        ("snippets", "locations", lambda count: [{"path": word} for word in words(count)], 200),
    ],
)
def test_a_limit_is_where_the_manual_says(me, route, field, make, limit):
    fields = {"title": "Big", "force": True} | ({"code": "x"} if route == "snippets" else {})
    assert me.post(f"/api/{route}", **fields | {field: make(limit)})["id"]
    refused = refusal(me.post, f"/api/{route}", **fields | {field: make(limit + 1)})
    assert (refused.status, refused.message.startswith(field), str(limit) in refused.message) == (422, True, True)


def test_every_list_that_a_body_takes_is_bounded():
    def unbounded(schema):
        options = schema.get("anyOf", [schema])
        return any(option.get("type") == "array" and "maxItems" not in option for option in options)

    fields = [(op.name, *field) for op in OPERATIONS if op.takes_json for field in op.schema["properties"].items()]
    assert [(operation, name) for operation, name, schema in fields if unbounded(schema)] == []


def test_a_flood_of_mistakes_gets_one_sentence(me):
    refused = refusal(me.post, "/api/notes", **dict.fromkeys(words(200_000), 0))
    assert (refused.status, "200,001 problems" in refused.message) == (422, True)


@pytest.mark.parametrize(("levels", "status"), [(200, 200), (201, 422), (700, 422), (5_000, 422), (100_000, 422)])
def test_deep_nesting_is_refused(me, levels, status):
    event = json.dumps({"event": "tool", "session_id": "deep", "tool": {"name": "Read", "input": {"deep": "@"}}})
    reply = me.http.post("/api/plugin/events", content=event.replace('"@"', "[" * levels + "]" * levels))
    assert reply.status_code == status


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can cap a running process")
def test_refusals_come_under_a_memory_cap(own_server):
    me = own_server.start().new_user()
    me.wait_until_embedded()
    process = psutil.Process(own_server.process.pid)
    process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + 400 * 2**20,) * 2)

    def status(client, path, content):
        return client.http.post(path, content=content).status_code

    swelling = b'{"title": "x", "tags": [' + b"[]," * 2_700_000 + b"[]]}"
    assert status(me, "/api/notes", swelling) == 422
    assert status(Client(me.url), "/api/auth/login", swelling) == 413
    assert status(me, "/api/notes", (bytes(2**20) for _ in range(500))) == 413
    assert status(me, "/api/notes", b"[" * 8_000_000) == 422
    assert status(me, "/api/import?name=a.zip", (bytes(2**20) for _ in range(513))) == 413
    assert refusal(upload, me, {f"{number}.md": bytes(2**20) for number in range(500)}).status == 413
    assert refusal(upload, me, zipped(dict.fromkeys(words(200_001), ""))).status == 413
    tokens = [{"name": word, "value": "0"} for word in words(200_000)]
    assert "5000" in refusal(me.post, "/api/design-systems", title="Vast", tokens=tokens).message
    assert "1 MB" in refusal(me.tool, "create_note", title="Vast", body=letters(7 * 2**20)).message
    assert me.post("/api/notes", title="Still here", body="word " * 200_000)["id"]
