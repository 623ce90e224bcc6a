"""`scribe search`, `scribe mcp` and `scribe demo`."""

import asyncio
import json
import re
import subprocess
import sys
from pathlib import Path

import fastmcp
import pytest
from fastmcp.client.transports import StdioTransport

from tests.support.client import Client, ids


def test_search_prints_lines_or_json(server, me):
    note = me.post("/api/notes", title="Zeppelin mooring", body="Tie the zeppelin \x1b[2J down.")
    me.post("/api/tasks", title="Paint the zeppelin")

    def search(*words):
        return server.cli("search", *words, SCRIBE_URL=me.url, SCRIBE_API_KEY=me.key)

    lines = search("zeppelin", "mooring").stdout
    assert lines.startswith(f"#{note['id']} [note] Zeppelin mooring\n")
    assert "\x1b" not in lines
    assert ids(json.loads(search("zeppelin", "--kind", "note", "--json").stdout)) == [note["id"]]
    refused = search("zeppelin", "--limit", "51")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "limit" in refused.stderr


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_bridge_offers_the_servers_tools_over_stdio(me, mode):
    environment = {"SCRIBE_URL": me.url, "SCRIBE_API_KEY": me.key}
    bridge = StdioTransport(sys.executable, ["-m", "scribe", "mcp"], environment, keep_alive=False)

    async def use():
        async with fastmcp.Client(bridge, mode=mode) as client, me.mcp() as direct:
            assert client.instructions == direct.instructions
            assert {tool.name: tool.input_schema for tool in await client.list_tools()} == {
                tool.name: tool.input_schema for tool in await direct.list_tools()
            }
            await client.call_tool("create_note", {"title": "Over the bridge"})
            return await client.call_tool_mcp("get_record", {"id": 2_000_000_000})

    refused = asyncio.run(use())
    assert refused.is_error
    assert json.loads(refused.content[0].text)["status"] == 404
    assert [note["title"] for note in me.get("/api/notes")["items"]] == ["Over the bridge"]


def test_the_bridge_outlives_an_outage(own_server):
    me = own_server.start().new_user()
    environment = {"SCRIBE_URL": me.url, "SCRIBE_API_KEY": me.key}
    bridge = StdioTransport(sys.executable, ["-m", "scribe", "mcp"], environment, keep_alive=False)

    async def use():
        async with fastmcp.Client(bridge) as client:
            own_server.stop()
            assert "Cannot reach Scribe" in own_server.cli("mcp", **environment).stderr
            with pytest.raises(Exception, match="connect"):
                await client.list_tools()
            own_server.start()
            await client.call_tool("create_note", {"title": "After the outage"})

    asyncio.run(use())
    assert me.get("/api/notes")["total"] == 1


def test_the_demo_is_a_separate_instance_that_leaves_nothing(own_server):
    environment = own_server.env | {"SCRIBE_DATABASE_URL": "postgresql:///never-used?host=/nowhere"}
    command = [sys.executable, "-m", "scribe", "demo", "--port", str(own_server.port)]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as demo:
        try:
            said = "".join(demo.stdout.readline() for _ in range(4))
            email, password = re.search(r"as (\S+), with the password (\S+)", said).groups()
            browser = Client(own_server.url)
            browser.post("/api/auth/login", email=email, password=password)
            kinds = {record["kind"] for record in browser.get("/api/records", limit=200)["items"]}
            assert {"project", "note", "task", "rule", "snippet", "design_system", "idea"} <= kinds
            assert "webhook" in browser.search("charged twice")["items"][0]["title"]
            home = Path(browser.get("/api/settings/backup")["default_target"]).parent
        finally:
            demo.terminate()
    assert not home.exists()
    assert not list(own_server.home.iterdir())


def test_help_imports_nothing_heavy():
    imports = subprocess.run([sys.executable, "-X", "importtime", "-m", "scribe", "--help"], capture_output=True).stderr
    assert b"cyclopts" in imports
    assert not re.findall(rb"\| +(pydantic|sqlalchemy|fastapi|fastmcp|httpx2|numpy)\n", imports)
