"""Start-up, memory, and how search and events hold up at scale: `python -m tests.bench.scale DATA`."""

import asyncio
import math
import os
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
from sqlalchemy import select, text
from sqlmodel import col

from scribe.index.embedder import embedder
from scribe.index.query import Query
from scribe.index.ranking import Haystack
from scribe.records.access import visible
from scribe.records.filters import in_project
from scribe.records.models import Record
from tests.bench import stores
from tests.bench.rules import load_rules, ordinary_events, rules_shown
from tests.bench.sets import Timings, read_jsonl
from tests.support import downloads

IMPORTED_NOTES = 1500


def time_each(queries, ask):
    for query in queries[:20]:
        ask(query)
    timings = Timings()
    for query in queries:
        with timings.one():
            ask(query)
    return timings


def memory_in_megabytes(server):
    roots = map(psutil.Process, (server.process.pid, server.postgres_pid()))
    processes = {process for root in roots for process in (root, *root.children(recursive=True))}
    return sum(process.memory_full_info().pss for process in processes) / 2**20


def measure_capacity(server, client, data):
    """Real prompts and commands, from 16 sessions at once."""
    events, start = ordinary_events(data / "agent-calls") * 4, time.monotonic()
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(lambda event: rules_shown(client, event), events))
    print(f"  capacity: {len(events) / (time.monotonic() - start):.0f} events a second")
    with server.database() as db:
        print(f"  database: {db.scalar(text('SELECT pg_database_size(current_database())')) / 2**20:.0f} MB on disk")


async def measure_tool_definitions(client):
    async with client.mcp() as mcp:
        tools = await mcp.list_tools()
    sizes = [(len(tool.model_dump_json(by_alias=True, exclude_none=True)), tool.meta) for tool in tools]
    always = sum(size for size, meta in sizes if meta and meta.get("anthropic/alwaysLoad"))
    print(f"  tool definitions: {always} characters always loaded, {sum(size for size, _ in sizes)} in all")


def measure_start(server, client):
    server.stop()
    start = time.monotonic()
    server.start()
    client.search("how do I undo a commit")
    by_keyword = time.monotonic() - start
    client.wait_until_embedded()
    print(f"  warm start: first search after {by_keyword:.1f} s, by meaning too after {time.monotonic() - start:.1f} s")


def measure_during_import(server, data, queries, prompt):
    folder = server.home / "vault"
    folder.mkdir()
    for number, doc in enumerate(read_jsonl(data / "til/docs.jsonl")[:IMPORTED_NOTES]):
        (folder / f"{number}.md").write_text(f"# {doc['title']}\n\n{doc['body']}")
    importer = server.new_user()
    env = server.env | {"SCRIBE_URL": server.url, "SCRIBE_API_KEY": importer.key}
    timings = Timings()
    with subprocess.Popen(
        [sys.executable, "-m", "scribe", "import", folder], env=env, stdout=subprocess.DEVNULL
    ) as job:
        while job.poll() is None or importer.get("/api/status")["pending_embeddings"]:
            with timings.one():
                prompt(queries[len(timings.milliseconds) % len(queries)])
            time.sleep(0.02)
    assert importer.get("/api/notes")["total"] == IMPORTED_NOTES
    print(f"  prompt event during an import of {IMPORTED_NOTES} notes and their embedding: {timings}")


def measure_approximation(server, client, queries):
    """Of the exact top ten, the share that the indexes find, counting a tie as found."""
    os.environ.update(downloads.environment())
    embedder.load()
    embedder.state = "ready"
    with server.database() as db:
        project_id, owner_id = db.execute(text("SELECT id, owner_id FROM records WHERE title = 'Project 7'")).one()
        filters = {
            "everything": [visible(client.user.id)],
            "a tenth": [visible(client.user.id), in_project(None)],
            "one user's four projects": [visible(owner_id)],
            "one project": [visible(client.user.id), in_project(project_id)],
        }
        for name, where in filters.items():
            usual, exact = (Haystack(select(col(Record.id)).where(*where)) for _ in range(2))
            exact._measured_until = math.inf  # so it is never found to be wide
            shares, timings = [], Timings()
            for query in (Query(db, words) for words in queries):
                best = exact.rank(query, 10).hits
                with timings.one():
                    found = usual.rank(query, 10).hits
                shares.append(sum(hit.score >= best[-1].score - 1e-6 for hit in found) / len(best))
            print(f"  exact top ten kept, in {name}: {statistics.mean(shares):.1%} (ranking {timings})")


def measure(data, store):
    rows = read_jsonl(data / "til-simonw/queries.jsonl")
    queries = [row["text"] for row in rows]
    with stores.copy_of(store) as server:
        client = stores.first_user(server.start())
        print(f"{client.get('/api/records')['total']} records")
        load_rules(client, data / "rules")
        measure_start(server, client)

        def prompt(query):
            client.session().prompt(query)

        print(f"  search: {time_each(queries * 2, client.search)}")
        print(f"  prompt event: {time_each(queries * 2, prompt)}")
        print(f"  memory afterwards, with the database: {memory_in_megabytes(server):.0f} MB", flush=True)
        measure_capacity(server, client, data)
        if store == stores.NOTES:
            asyncio.run(measure_tool_definitions(client))
            measure_during_import(server, data, queries, prompt)
        else:
            measure_approximation(server, client, [row["text"] for row in rows if row["relevant"]][::3])


if __name__ == "__main__":
    stores.prepare(sys.argv[1])
    for store in (stores.NOTES, stores.GROWN):
        measure(Path(sys.argv[1]), store)
