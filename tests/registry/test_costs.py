"""What must not grow: the queries behind a list, and the definitions of the tools."""

import asyncio
import json

from sqlalchemy import event

from scribe.main import OPERATIONS
from tests.registry.arguments import World, fields_of


def test_a_list_takes_no_more_queries_for_more_items(server, me):
    def query_counts(world):
        statements, counts = [], {}
        event.listen(world.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
        for operation in OPERATIONS:
            is_list = operation.scope == "read" and "items" in getattr(operation.result, "model_fields", {})
            arguments = world.plain_arguments(operation) | (
                {"limit": 200} if "offset" in fields_of(operation)[0] else {}
            )
            if is_list and "offset" in fields_of(operation)[0]:
                statements.clear()
                if (page := world.attempt(operation, arguments)) and page.items:
                    counts[operation.name] = len(page.items), len(statements)
        return counts

    few = query_counts(World(server, me, "first"))
    World(server, me, "second", {"remote": "example.com/acme/second"})
    more = query_counts(World(server, me, "third", {"remote": "example.com/acme/third"}))
    grown = [name for name in few if more[name][0] > few[name][0]]
    assert {"list_records", "list_notes", "list_tasks", "list_projects", "list_rules", "list_snippets"} <= set(grown)
    assert {name: (few[name], more[name]) for name in grown if more[name][1] > few[name][1]} == {}


def test_tool_definitions_stay_within_their_budget(me):
    async def definitions():
        async with me.mcp() as client:
            return [
                tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in await client.list_tools()
            ]

    def size(tools):
        return len(json.dumps(tools, separators=(",", ":"), ensure_ascii=False))

    tools = asyncio.run(definitions())
    sizes = size([tool for tool in tools if tool.get("_meta", {}).get("anthropic/alwaysLoad")]), size(tools)
    assert sizes[0] <= 7000, sizes
    assert sizes[1] <= 60_000, sizes
