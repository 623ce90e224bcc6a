"""Every operation and the heaviest inputs, on an empty store and a large one: `python -m tests.bench.width DATA`."""

import asyncio
import sys
import time
from pathlib import Path

from scribe.main import OPERATIONS
from tests.bench import stores
from tests.bench.sets import read_jsonl
from tests.registry.arguments import World, fields_of
from tests.registry.calls import through_rest
from tests.support.server import Server

SLOWEST_SHOWN = 25
ENDS_THE_SESSION = {"sign_out", "revoke_api_key", "change_password", "hand_over_project"}


def milliseconds(work, *args, **fields):
    start = time.perf_counter()
    work(*args, **fields)
    return (time.perf_counter() - start) * 1000


def working_calls(server, client):
    world = World(server, client, "rotate the signing key", {"email": server.new_user().user.email})
    operations = [op for op in OPERATIONS if op.scope not in ("public", "admin") and op.name not in ENDS_THE_SESSION]
    calls = {}
    for operation in sorted(operations, key=lambda operation: operation.method == "DELETE"):
        if (arguments := world.working_arguments(operation)) is not None:
            calls[operation.name] = operation, arguments
            if operation.method == "GET" and "project_id" in arguments.keys() - fields_of(operation)[1]:
                calls[f"{operation.name}, all projects"] = (
                    operation,
                    {k: v for k, v in arguments.items() if k != "project_id"},
                )
            if operation.method == "GET" and "q" in fields_of(operation)[0]:
                calls[f"{operation.name}, q"] = operation, world.plain_arguments(operation) | {"q": "signing key"}
    return calls


def time_operations(server, client):
    """A read is timed at its best of three, and a write once."""
    calls, browser, admin = working_calls(server, client), client.browser(), server.new_user(admin=True).browser()
    calls = {
        op.name: (op, {}) for op in OPERATIONS if op.scope == "admin" and op.method == "GET" and not op.returns_file
    } | calls
    times = {}

    async def time_all():
        async with client.mcp() as mcp:
            for name, (operation, arguments) in calls.items():
                caller, tries = admin if operation.scope == "admin" else browser, 3 if operation.method == "GET" else 1
                times[name] = min(milliseconds(through_rest, caller, operation, arguments) for _ in range(tries))
                if operation.tool and operation.method != "DELETE":
                    start = time.perf_counter()
                    await mcp.call_tool_mcp(operation.name, arguments)
                    times[f"{name} (MCP)"] = (time.perf_counter() - start) * 1000

    asyncio.run(time_all())
    return times


def time_heavy_inputs(client, data):
    prose = "\n\n".join(doc["body"] for doc in read_jsonl(data / "backlog-tasks/docs.jsonl"))
    megabyte = prose.encode()[:1_000_000].decode(errors="ignore")
    project, times = client.project(), {}
    session, task = client.session(project), client.post("/api/tasks", title="Long haul", project_id=project["id"])
    session.start()
    times["a prompt of 20,000 characters"] = milliseconds(session.prompt, prose[-20_000:])
    times["a write of 100,000 characters"] = milliseconds(session.write, "/src/shop/notes.md", prose[-100_000:])
    times["a command of 20,000 characters"] = milliseconds(
        session.command, f"cat > a.md <<'END'\n{prose[-20_000:]}\nEND"
    )
    for number in range(2000):
        client.post(f"/api/tasks/{task['id']}/logs", content=prose[number * 200 : number * 200 + 200] + ".")
    times["a task with 2,000 logs: log"] = milliseconds(client.post, f"/api/tasks/{task['id']}/logs", content="More")
    times["a task with 2,000 logs: open"] = milliseconds(client.get, f"/api/tasks/{task['id']}")
    times["a task with 2,000 logs: start"] = milliseconds(
        client.patch, f"/api/tasks/{task['id']}/status", status="in_progress"
    )
    times["a task with 2,000 logs: primer"] = milliseconds(session.start, "compact")
    times["a 1 MB note: create"] = milliseconds(client.post, "/api/notes", title="Everything", body=megabyte)
    note = client.get("/api/notes", limit=1)["items"][0]
    times["a 1 MB note: open"] = milliseconds(client.get, f"/api/notes/{note['id']}")
    times["a 1 MB note: append"] = milliseconds(client.post, f"/api/records/{note['id']}/edit", append="More")
    times["a 1 MB note: search"] = milliseconds(client.search, "acceptance criteria for the kanban board")
    return times


def time_commands(server, client):
    env = {"SCRIBE_URL": server.url, "SCRIBE_API_KEY": client.key}
    commands = [["--help"], ["search", "signing key"], ["doctor"], ["key", "create", client.user.email, "--name", "x"]]
    return {
        f"scribe {' '.join(words[: 2 if words[0] == 'key' else 1])}": milliseconds(server.cli, *words, **env)
        for words in commands
    }


def measure(server, user_of, data):
    client = user_of(server.start())
    client.wait_until_embedded()
    return time_operations(server, client), time_commands(server, client) | time_heavy_inputs(client, data)


if __name__ == "__main__":
    stores.prepare(sys.argv[1])
    with Server() as empty:
        small = measure(empty, Server.new_user, Path(sys.argv[1]))
    with stores.copy_of(stores.GROWN) as grown:
        large = measure(grown, stores.first_user, Path(sys.argv[1]))
    print(f"{len(large[0])} calls; the slowest, in ms on an empty store and with 100,000 records:")
    for part, shown in enumerate((sorted(large[0], key=large[0].get, reverse=True)[:SLOWEST_SHOWN], large[1])):
        for name in shown:
            print(f"  {name:50} {small[part].get(name, 0):8.1f} {large[part][name]:8.1f}")
