"""What holds for every operation, through REST and MCP alike."""

import asyncio
import json

import pytest

from tests.support.client import Client, refusal

GITHUB_TOKEN = "ghp_" + "a1B2" * 9


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"title": "a\0b"}, "title"),
        ({"body": "a\0b"}, "body"),
        ({"tags": ["a\0"]}, "tags"),
        ({"title": " \n "}, "title"),
        ({"body": "é" * 600_000}, "body"),
        ({"colour": "red"}, "colour"),
        ({"status": "finished"}, "status"),
        ({"project_id": 2**31}, "project_id"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_the_field_and_changes_nothing(me, fields, named):
    task = {"title": "Fine"} | fields
    for refused in (refusal(me.post, "/api/tasks", **task), refusal(me.tool, "create_task", **task)):
        assert refused.status == 422
        assert refused.message.startswith(named)
    assert me.get("/api/tasks")["total"] == 0


@pytest.mark.parametrize("field", ["title", "body"])
def test_half_a_surrogate_pair_is_refused(me, field):
    refused = refusal(me.post, "/api/notes", **{"title": "Fine", field: "cut \ud83d"})
    assert (refused.status, refused.message.partition(":")[0]) == (422, field)


def test_malformed_requests_are_refused(me):
    assert refusal(me.get, f"/api/notes/{2**63}").message.startswith("id:")
    assert refusal(me.get, "/api/notes", q="\0").message.startswith("q:")
    assert refusal(me.request, "POST", "/api/notes", content=b"{").status == 422
    assert refusal(me.request, "POST", "/api/notes", content=b"[" * 100_000).status == 422
    assert refusal(me.request, "POST", "/api/notes", content=b" " * 9_000_000).status == 413
    assert refusal(me.get, "/api/nothing").reply["code"] == "no_such_route"


def test_tools_take_json_strings_for_lists_but_leave_text_alone(me):
    note = me.tool("create_note", title=2027, body='["kept", "as text"]', tags='["a", "b"]')
    assert (note["title"], note["body"], note["tags"]) == ("2027", '["kept", "as text"]', ["a", "b"])
    assert "project_id" not in note


def test_a_long_body_is_read_in_ranges(me):
    body = "".join(f'line "{n}"\t\n' for n in range(9000))
    note = me.post("/api/notes", title="Long", body=body)
    parts, offset = [], 0
    while offset is not None:
        text = me.tool_result("get_record", {"id": note["id"], "offset": offset}).content[0].text
        assert len(text) <= 40_000
        parts.append(json.loads(text)["body"])
        offset = json.loads(text).get("next_offset")
    assert "".join(parts) == body


def test_no_tool_reply_passes_the_limit(me):
    task = me.post("/api/tasks", title="Chatty")
    for _ in range(2):
        me.post(f"/api/tasks/{task['id']}/logs", content="word " * 12_000)
    text = me.tool_result("get_task", {"id": task["id"]}).content[0].text
    assert len(text) <= 40_000
    assert "Cut short" in json.loads(text)["notices"][0]


def test_few_tools_are_always_loaded_and_none_manages_accounts(me):
    async def listing():
        async with me.mcp() as client:
            return await client.list_tools(), client.instructions

    tools, instructions = asyncio.run(listing())
    always = [tool for tool in tools if (tool.meta or {}).get("anthropic/alwaysLoad")]
    assert 0 < len(always) <= 8
    assert all(tool.description for tool in tools)
    assert not [tool.name for tool in tools if "key" in tool.name or "user" in tool.name or "share" in tool.name]
    assert "Search first" in instructions
    assert len(instructions) <= 4096


def test_mcp_says_why_it_refuses_a_key(server):
    for client in (Client(server.url), Client(server.url, key="fmcp_unknown")):
        refused = refusal(client.post, "/mcp")
        assert refused.status == 401
        assert "MCP Access" in refused.message


def test_credentials_sent_with_a_key_are_redacted(me):
    body = f"Use {GITHUB_TOKEN} with postgres://app:s3cr3t-pw@db/shop, not postgres://app:$PASSWORD@db/shop."
    note = me.tool("create_note", title="Deploy", body=body)
    assert note["body"] == (
        "Use [redacted:GitHub token] with postgres://app:[redacted:password in a URL]@db/shop, "
        "not postgres://app:$PASSWORD@db/shop."
    )
    assert "redacted" in note["notices"][0]
    task = me.post("/api/tasks", title="Rotate")
    key = "-----BEGIN RSA PRIVATE KEY-----\n" + "MIIEow" * 30 + "\n-----END RSA PRIVATE KEY-----"
    log = me.post(f"/api/tasks/{task['id']}/logs", content=f"Found {key} and {me.key}")
    assert log["content"] == "Found [redacted:private key] and [redacted:Scribe key]"


def test_what_a_person_types_is_kept_and_a_key_can_remove_it(me):
    note = me.browser().post("/api/notes", title="Vault", body=GITHUB_TOKEN)
    assert note["body"] == GITHUB_TOKEN
    assert me.tool("edit_record", id=note["id"], find=GITHUB_TOKEN, replace="gone")["body"] == "gone"


def test_the_openapi_document_describes_path_query_and_body(me):
    paths = me.get("/api/openapi.json")["paths"]
    update = paths["/api/notes/{id}"]["patch"]
    assert [parameter["name"] for parameter in update["parameters"]] == ["id"]
    assert "title" in update["requestBody"]["content"]["application/json"]["schema"]["properties"]
    assert "q" in [parameter["name"] for parameter in paths["/api/search"]["get"]["parameters"]]


def test_a_body_that_shares_a_reply_with_other_long_fields_is_still_read_whole(me):
    body = "".join(f"{number} " for number in range(9000))
    snippet = me.post("/api/snippets", title="Long", body=body, code="x = 1\n" * 3000)
    parts = [me.tool("get_record", id=snippet["id"])]
    while "next_offset" in parts[-1]:
        parts.append(me.tool("get_record", id=snippet["id"], offset=parts[-1]["next_offset"]))
    assert "".join(part["body"] for part in parts) == body


def test_many_credentials_make_one_notice(me):
    places = [{"path": f"{number}.py", "symbol": "ghp_" + "a" * 36} for number in range(200)]
    assert len(me.post("/api/snippets", title="Many", code="x", locations=places)["notices"]) == 1
