"""Measure a memory server through a real MCP client (streamable HTTP on loopback).

    run SERVER SET             # load (or resume loading), then search
    run SERVER SET --no-load   # re-time searches on the kept store

PEERS_DIR names the folder that setup.sh filled; stores are kept there.
A set is docs.jsonl (id, title, body, tags, group?) and queries.jsonl (id, text, relevant, group?).
To add a server, subclass `Adapter`, implement `command`, `write` and `search`, and list it in
`ADAPTERS`. Calls are made one at a time by one client; the report is JSON on stdout.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import math
import os
import re
import secrets
import shutil
import socket
import sqlite3
import stat
import statistics
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import httpx2
import psutil
from fastmcp import Client

HERE = Path(__file__).resolve().parent
K = 10
STALLED_S = 15  # background indexing that makes no progress for this long is given up on
START_S = 900  # long enough for a first start that downloads packages or a model
Json = dict[str, Any]


def peers_dir() -> Path:
    if not (folder := os.environ.get("PEERS_DIR")):
        raise SystemExit("Set PEERS_DIR to the folder given to setup.sh.")
    return Path(folder).resolve()


def read_json(path: Path) -> Json:
    """The object saved at `path`, or an empty one."""
    return json.loads(path.read_text()) if path.exists() else {}


@dataclass(frozen=True)
class Doc:
    id: str
    title: str
    body: str
    tags: list[str]
    group: str | None

    @property
    def text(self) -> str:
        """Title and body together, for servers that have no title field."""
        return f"{self.title}\n\n{self.body}".strip()


@dataclass(frozen=True)
class Query:
    id: str
    text: str
    relevant: frozenset[str]
    group: str | None


async def ignore_log(_message: object) -> None:
    """Keep servers' MCP log notifications out of the report."""


class WriteRefused(Exception):
    """The server answered, but did not store the document."""


class Adapter(ABC):
    """One server process, its store folder and an MCP client connected to it.

    `options` are the adapter's own `--opt NAME=VALUE` switches; `env` overrides its environment.
    """

    name: ClassVar[str]
    needs_network: ClassVar[bool] = False

    def __init__(self, store: Path, options: dict[str, str], env: dict[str, str]) -> None:
        self.store, self.options, self.env = store, options, env
        self.home = store / "home"
        self.home.mkdir(parents=True, exist_ok=True)
        self._keys_file = store / "keys.json"
        #: The server's own key for a record -> our document id; kept with the store.
        self.keys: dict[str, str] = read_json(self._keys_file)
        self.last_reply_chars = 0
        self.never_indexed = 0
        self.process: subprocess.Popen[bytes] | None = None
        self._stack = AsyncExitStack()
        self._stack.callback(self._end_processes)

    @abstractmethod
    def command(self, port: int) -> tuple[list[str], dict[str, str]]:
        """The argv and extra environment that serve MCP at http://127.0.0.1:PORT/mcp."""

    @abstractmethod
    async def write(self, doc: Doc) -> None:
        """Store one document and record it in `self.keys`, or raise `WriteRefused`."""

    @abstractmethod
    async def search(self, text: str, k: int, group: str | None = None) -> list[str]:
        """The ids of the best `k` documents inside `group`, best first."""

    def provision(self) -> None:  # noqa: B027
        """Do whatever must precede the server's start (not timed)."""

    async def prepare(self, groups: set[str]) -> None:  # noqa: B027
        """Create whatever isolates the groups from each other (not timed)."""

    async def wait_until_searchable(self) -> None:  # noqa: B027
        """Return once background indexing has caught up. The default suits synchronous servers."""

    async def own_figures(self, queries: list[Query]) -> Json:
        """Whatever only this server can be asked."""
        return {}

    def client_for(self, url: str) -> Client[Any]:
        """Override to send an API key."""
        return Client(url, timeout=120, log_handler=ignore_log)

    def base_environment(self) -> dict[str, str]:
        """A peer inherits nothing from the caller, and stays offline."""
        return {
            "HOME": str(self.home),
            "PATH": os.defpath,
            "LANG": "C.UTF-8",
            "DO_NOT_TRACK": "1",
            "HF_HUB_OFFLINE": "1",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "ORT_DISABLE_TELEMETRY": "1",
            "FASTMCP_CHECK_FOR_UPDATES": "off",
            "FASTEMBED_CACHE_PATH": str(peers_dir() / "models/fastembed"),
        }

    async def is_up(self, port: int) -> bool:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
            return True
        return False

    async def start(self) -> None:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.origin = f"http://127.0.0.1:{port}"
        argv, extra = self.command(port)
        env = self.base_environment() | extra | self.env
        log = self._stack.enter_context((self.store / "server.log").open("a"))
        self.process = subprocess.Popen(argv, env=env, cwd=self.home, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        await self._wait_until_up(port)
        self.client = await self._stack.enter_async_context(self.client_for(f"{self.origin}/mcp"))

    async def stop(self) -> None:
        self._keys_file.write_text(json.dumps(self.keys))
        await self._stack.aclose()

    async def call(self, tool: str, **arguments: Any) -> str:
        """Call a tool and return the text of its reply, which is what a model would read."""
        result = await self.client.call_tool_mcp(tool, arguments)
        text = "".join(getattr(block, "text", "") for block in result.content)
        self.last_reply_chars = len(text)
        if result.is_error:
            raise RuntimeError(f"{tool}: {text[:1000]}")
        return text

    def doc_ids(self, keys: Sequence[str]) -> list[str]:
        return list(dict.fromkeys(self.keys[key] for key in keys if key in self.keys))

    def root_pids(self) -> list[int]:
        """The processes that, with their descendants, make up the server."""
        return [self.process.pid] if self.process and self.process.poll() is None else []

    def processes(self) -> list[psutil.Process]:
        found: list[psutil.Process] = []
        for pid in self.root_pids():
            with suppress(psutil.NoSuchProcess):
                root = psutil.Process(pid)
                found += [root, *root.children(recursive=True)]
        return list(dict.fromkeys(found))

    def pss_mb(self) -> int:
        """Proportional set size, in which a page that several processes share counts once."""
        return round(self._total(lambda process: process.memory_full_info().pss) / 2**20)

    def cpu_seconds(self) -> float:
        """User and system time, including that of children that have ended."""
        return self._total(lambda process: sum(process.cpu_times()[:4]))

    def _total(self, read: Callable[[psutil.Process], float]) -> float:
        total = 0.0
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                total += read(process)
        return total

    async def _wait_until_up(self, port: int) -> None:
        deadline = time.monotonic() + START_S
        while self.process and self.process.poll() is None and time.monotonic() < deadline:
            if await self.is_up(port):
                return
            await asyncio.sleep(0.05)
        raise RuntimeError(f"{self.name} did not start: see {self.store / 'server.log'}")

    def _end_processes(self) -> None:
        """Let the server shut down in its own way, then end whatever it left behind."""
        everything = self.processes()
        if self.process:
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(timeout=20)
        for end in (psutil.Process.terminate, psutil.Process.kill):
            for process in everything:
                with suppress(psutil.NoSuchProcess):
                    end(process)
            everything = psutil.wait_procs(everything, timeout=20)[1]


class BasicMemory(Adapter):
    """A group is a project. Options: mode (hybrid, vector, text) and min_similarity."""

    name = "basic-memory"

    def command(self, port: int) -> tuple[list[str], dict[str, str]]:
        program = str(peers_dir() / "basic-memory/bin/basic-memory")
        return [program, "mcp", "--transport", "streamable-http", "--host", "127.0.0.1", "--port", str(port)], {
            "BASIC_MEMORY_NO_PROMOS": "1",  # also switches off its analytics
            "BASIC_MEMORY_AUTO_UPDATE": "false",
            "BASIC_MEMORY_LOGFIRE_ENABLED": "false",
            "BASIC_MEMORY_SEMANTIC_EMBEDDING_MODEL": "sentence-transformers/all-MiniLM-L6-v2",
        }

    async def prepare(self, groups: set[str]) -> None:
        for group in sorted(groups):
            folder = self.home / "projects" / group
            if not folder.exists():
                await self.call("create_memory_project", project_name=group, project_path=str(folder))

    async def write(self, doc: Doc) -> None:
        # A title is a file name here, so a repeated title goes into another folder.
        for attempt in range(20):
            try:
                reply = await self.call(
                    "write_note",
                    title=doc.title or doc.id,
                    content=doc.body,
                    directory=f"n{attempt}",
                    tags=doc.tags,
                    project=doc.group or "main",
                    output_format="json",
                )
            except RuntimeError as error:
                if '"action": "conflict"' not in str(error):
                    raise
            else:
                self.keys[json.loads(reply)["permalink"]] = doc.id
                return
        raise WriteRefused("too many notes share this title")

    async def wait_until_searchable(self) -> None:
        # Embeddings are made in the background, so watch (read-only) the table they land in.
        query = """SELECT count(DISTINCT entity_id), total(embedding_status = 'pending') FROM search_vector_chunks"""
        seen, changed_at = None, time.monotonic()
        while True:
            with closing(sqlite3.connect(f"file:{self.home}/.basic-memory/memory.db?mode=ro", uri=True)) as db:
                embedded, pending = db.execute(query).fetchone()
            self.never_indexed = max(0, len(self.keys) - embedded)
            if (embedded, pending) != seen:
                seen, changed_at = (embedded, pending), time.monotonic()
            if not (self.never_indexed or pending) or time.monotonic() - changed_at > STALLED_S:
                return
            await asyncio.sleep(0.25)

    async def search(self, text: str, k: int, group: str | None = None) -> list[str]:
        floor = self.options.get("min_similarity")
        reply = await self.call(
            "search_notes",
            query=text,
            page_size=k,
            search_type=self.options.get("mode", "hybrid"),
            project=group or "main",
            **({"min_similarity": float(floor)} if floor else {}),
        )
        return self.doc_ids(re.findall(r"^- permalink: (.+)$", reply, re.MULTILINE))


class McpMemoryService(Adapter):
    """A group is a `store` partition. Option: mode (hybrid, semantic, ranked, exact)."""

    name = "mcp-memory-service"

    def command(self, port: int) -> tuple[list[str], dict[str, str]]:
        cache = self.home / ".cache/mcp_memory"
        if not cache.exists():
            cache.parent.mkdir(exist_ok=True)
            cache.symlink_to(peers_dir() / "models/mcp_memory")
        program = str(peers_dir() / "mcp-memory-service/bin/memory")
        return [program, "server", "--streamable-http", "--sse-host", "127.0.0.1", "--sse-port", str(port)], {
            "MCP_MDNS_ENABLED": "false",
            "MCP_MEMORY_STORAGE_BACKEND": "sqlite_vec",
            "MCP_MEMORY_USE_ONNX": "1",
            "MCP_MEMORY_ONNX_ALLOW_DOWNLOAD": "0",
            "MCP_EMBEDDING_MODEL": "xenova-all-MiniLM-L6-v2",
            "MCP_ONNX_MODEL_REPO": "Xenova/all-MiniLM-L6-v2",
            # On by default; it would refuse look-alike documents that the queries need.
            "MCP_SEMANTIC_DEDUP_ENABLED": "false",
        }

    async def write(self, doc: Doc) -> None:
        reply = await self.call(
            "memory_store", content=doc.text, metadata={"tags": doc.tags}, store=doc.group or "default"
        )
        found = re.search(r"\b[0-9a-f]{64}\b", reply)
        if not found or "success" not in reply:
            raise WriteRefused(reply[:200])
        self.keys[found[0]] = doc.id

    async def search(self, text: str, k: int, group: str | None = None) -> list[str]:
        reply = await self.call(
            "memory_search", query=text, limit=k, mode=self.options.get("mode", "hybrid"), store=group or "default"
        )
        if reply.startswith("Error"):
            raise RuntimeError(reply[:300])
        return self.doc_ids(re.findall(r"\b[0-9a-f]{64}\b", reply))


class Mem0(Adapter):
    """The mem0 library behind our own shim (mem0_server.py). A group is a user_id."""

    name = "mem0"

    def command(self, port: int) -> tuple[list[str], dict[str, str]]:
        argv = [str(peers_dir() / "mem0/bin/python"), str(HERE / "mem0_server.py"), str(self.store), str(port)]
        return argv, {"MEM0_TELEMETRY": "False"}

    async def write(self, doc: Doc) -> None:
        reply = json.loads(await self.call("add", text=doc.text, user_id=doc.group or "default"))
        self.keys[reply["results"][0]["id"]] = doc.id

    async def search(self, text: str, k: int, group: str | None = None) -> list[str]:
        reply = json.loads(await self.call("search", query=text, user_id=group or "default", top_k=k))
        return self.doc_ids([hit["id"] for hit in reply["results"]])


class Scribe(Adapter):
    """The program named by SCRIBE_BIN. A group is a project. Option: gate=on keeps the duplicate check."""

    name = "scribe"
    needs_network = True  # its first start downloads Postgres and the model

    def __init__(self, store: Path, options: dict[str, str], env: dict[str, str]) -> None:
        if not (program := shutil.which(os.environ.get("SCRIBE_BIN", ""))):
            raise SystemExit("Set SCRIBE_BIN to the scribe program.")
        super().__init__(store, options, env)
        self.program = str(Path(program).absolute())
        self.data = store / "scribe"
        self._api_key_file = store / "api-key"
        self._projects_file = store / "projects.json"
        self.projects: dict[str, int] = read_json(self._projects_file)

    def base_environment(self) -> dict[str, str]:
        """The caller's, with SCRIBE_CACHE_DIR and SCRIBE_DATABASE_URL, but no pointer to another server."""
        env = {name: value for name, value in os.environ.items() if name not in {"SCRIBE_URL", "SCRIBE_API_KEY"}}
        if cache := env.get("SCRIBE_CACHE_DIR"):
            env["SCRIBE_CACHE_DIR"] = str(Path(cache).resolve())
        return env | {"SCRIBE_HOME": str(self.data)}

    def provision(self) -> None:
        self.data.mkdir(exist_ok=True)
        if os.geteuid() == 0 and not (self.base_environment() | self.env).get("SCRIBE_DATABASE_URL"):
            # Postgres refuses to run as root, so another account has to reach its data.
            for folder in (self.data, *self.data.parents):
                if not folder.stat().st_mode & stat.S_IXOTH:
                    if not folder.is_relative_to(self.store):
                        raise SystemExit(f"Postgres's account cannot enter {folder}: choose another --store.")
                    folder.chmod(folder.stat().st_mode | stat.S_IXOTH)
        if not self._api_key_file.exists():
            # A user for each store keeps stores apart when they share an external database.
            email = f"bench-{secrets.token_hex(4)}@example.com"
            self._cli("user", "create", email, "--password-stdin", stdin=f"{secrets.token_urlsafe(24)}\n")
            key = self._cli("key", "create", email, "--name", "bench", "--scope", "write")
            self._api_key_file.touch(mode=0o600)
            self._api_key_file.write_text(key.strip())
        self.api_key = self._api_key_file.read_text()

    def command(self, port: int) -> tuple[list[str], dict[str, str]]:
        return [self.program, "serve", "--host", "127.0.0.1", "--port", str(port)], {}

    def client_for(self, url: str) -> Client[Any]:
        return Client(url, auth=self.api_key, timeout=120, log_handler=ignore_log)

    async def is_up(self, port: int) -> bool:
        with suppress(httpx2.TransportError):
            return await super().is_up(port) and (await self._get("/api/health")).is_success
        return False

    def root_pids(self) -> list[int]:
        """Postgres may detach from the server, so find it by the pid file in its data folder."""
        pids = super().root_pids()
        for file in self.data.rglob("postmaster.pid"):
            with suppress(OSError, ValueError, psutil.Error):
                pid = int(file.read_text().partition("\n")[0])
                if file.parent.samefile(psutil.Process(pid).cwd()):  # or else the file is stale
                    pids.append(pid)
        return pids

    async def prepare(self, groups: set[str]) -> None:
        await self.wait_until_searchable()  # keeps the model's download out of the load time
        for group in sorted(groups - self.projects.keys()):
            self.projects[group] = json.loads(await self.call("create_project", title=group, force=True))["id"]
            self._projects_file.write_text(json.dumps(self.projects))

    async def write(self, doc: Doc) -> None:
        force = {} if self.options.get("gate") == "on" else {"force": True}
        reply = await self.call(
            "create_note", title=doc.title or doc.id, body=doc.body, tags=doc.tags, **self._scope(doc.group), **force
        )
        if (key := json.loads(reply).get("id")) is None:
            raise WriteRefused(reply[:200])
        self.keys[str(key)] = doc.id

    async def wait_until_searchable(self) -> None:
        seen, changed_at = None, time.monotonic()
        while True:
            status = (await self._get("/api/status")).raise_for_status().json()
            state = status["embedder"], status.get("pending_embeddings", 0)
            if state == ("ready", 0):
                return
            if state != seen:
                seen, changed_at = state, time.monotonic()
            if status["embedder"] == "unavailable" or time.monotonic() - changed_at > START_S:
                raise RuntimeError(f"scribe is not embedding ({status}): see {self.store / 'server.log'}")
            await asyncio.sleep(0.25)

    async def search(self, text: str, k: int, group: str | None = None) -> list[str]:
        reply = json.loads(await self.call("semantic_search", query=text, limit=k, **self._scope(group)))
        return self.doc_ids([str(item["id"]) for item in reply.get("items", [])])  # replies omit empty fields

    async def own_figures(self, queries: list[Query]) -> Json:
        """Each query as a prompt in a session of its own, so that no menu is spared as already seen."""
        headers = {"Authorization": f"Bearer {self.api_key}"}
        async with httpx2.AsyncClient(base_url=self.origin, headers=headers, trust_env=False) as http:
            for group, project in self.projects.items():
                await http.post(f"/api/projects/{project}/repos", json={"remote": f"example.com/{group}"})
            rules = read_jsonl(Path(self.options["rules"])) if "rules" in self.options else []
            added = [
                (await http.post("/api/rules", json={k: v for k, v in rule.items() if k != "id"})).json()
                for rule in rules
            ]
            await self.wait_until_searchable()
            latencies = []
            for query in queries:
                session = {"session_id": secrets.token_hex(8), "repo": {"remote": f"example.com/{query.group}"}}
                await http.post("/api/plugin/events", json=session | {"event": "session_start"})
                before = time.perf_counter()
                reply = await http.post("/api/plugin/events", json=session | {"event": "prompt", "text": query.text})
                latencies.append(time.perf_counter() - before)
                reply.raise_for_status()
            for rule in added:  # or the next run's searches would find them
                await http.delete(f"/api/rules/{rule['id']}")
        return {"prompt_event_p50_ms": percentile_ms(latencies, 0.5)}

    def _scope(self, group: str | None) -> Json:
        return {"project_id": self.projects[group]} if group else {}

    async def _get(self, path: str) -> httpx2.Response:
        async with httpx2.AsyncClient(base_url=self.origin, timeout=120, trust_env=False) as http:
            return await http.get(path, headers={"Authorization": f"Bearer {self.api_key}"})

    def _cli(self, *arguments: str, stdin: str = "") -> str:
        env = self.base_environment() | self.env
        argv = [self.program, *arguments]
        return subprocess.check_output(argv, input=stdin, env=env, cwd=self.home, text=True, timeout=START_S)


ADAPTERS: dict[str, type[Adapter]] = {cls.name: cls for cls in (BasicMemory, McpMemoryService, Mem0, Scribe)}


def read_jsonl(path: Path) -> list[Json]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def read_set(folder: Path, max_docs: int | None, max_queries: int | None) -> tuple[list[Doc], list[Query]]:
    """Read a set, skipping queries that have no relevant document among those kept.

    `max_queries` keeps that many evenly spaced queries, the same ones every time.
    """
    docs = [
        Doc(d["id"], d["title"], d["body"], d.get("tags", []), d.get("group"))
        for d in read_jsonl(folder / "docs.jsonl")[:max_docs]
    ]
    ids = frozenset(doc.id for doc in docs)
    queries = [
        Query(q["id"], q["text"], relevant, q.get("group"))
        for q in read_jsonl(folder / "queries.jsonl")
        if (relevant := ids.intersection(q["relevant"]))
    ]
    if max_queries and len(queries) > max_queries:
        queries = [queries[i * len(queries) // max_queries] for i in range(max_queries)]
    return docs, queries


def ndcg(ranked: Sequence[str], relevant: frozenset[str]) -> float:
    gain = sum(1 / math.log2(rank + 2) for rank, doc in enumerate(ranked[:K]) if doc in relevant)
    return gain / sum(1 / math.log2(rank + 2) for rank in range(min(K, len(relevant))))


def percentile_ms(seconds: Sequence[float], share: float) -> float:
    return round(1000 * sorted(seconds)[math.ceil(share * len(seconds)) - 1], 1)


async def measure_load(server: Adapter, docs: list[Doc], budget_s: float) -> Json:
    """Write the documents that the store lacks. Past `budget_s` it stops; a later run resumes."""
    stored = set(server.keys.values())
    missing = [doc for doc in docs if doc.id not in stored]
    if not missing:
        return {}
    await server.prepare({doc.group for doc in missing if doc.group})
    latencies: list[float] = []
    refused: dict[str, str] = {}
    cpu, began = server.cpu_seconds(), time.perf_counter()
    for doc in missing:
        before = time.perf_counter()
        if before - began > budget_s:
            break
        try:
            await server.write(doc)
        except (WriteRefused, RuntimeError) as error:
            refused[doc.id] = str(error)
        latencies.append(time.perf_counter() - before)
    written = time.perf_counter()
    await server.wait_until_searchable()
    ended = time.perf_counter()
    return {
        "docs_written": len(latencies) - len(refused),
        "docs_left": len(missing) - len(latencies),
        "docs_refused": refused,
        "docs_per_s_until_searchable": round((len(latencies) - len(refused)) / (ended - began), 2),
        "index_lag_s": round(ended - written, 1),
        "write_p50_ms": percentile_ms(latencies, 0.5),
        "write_p95_ms": percentile_ms(latencies, 0.95),
        "server_cpu_ms_per_doc": round(1000 * (server.cpu_seconds() - cpu) / len(latencies), 1),
        "pss_mb_after_load": server.pss_mb(),
    }


async def measure_search(server: Adapter, queries: list[Query]) -> tuple[Json, dict[str, list[str]]]:
    """Run every query once. A query that fails scores zero and is reported."""
    before = time.perf_counter()
    await server.search("warm up", K, queries[0].group)
    first = time.perf_counter() - before
    latencies: list[float] = []
    sizes: list[int] = []
    rankings: dict[str, list[str]] = {}
    errors: dict[str, str] = {}
    cpu = server.cpu_seconds()
    for query in queries:
        before = time.perf_counter()
        try:
            rankings[query.id] = await server.search(query.text, K, query.group)
        except RuntimeError as error:
            rankings[query.id], errors[query.id] = [], str(error)
        latencies.append(time.perf_counter() - before)
        sizes.append(server.last_reply_chars)
    found = [len(q.relevant.intersection(rankings[q.id][:5])) / len(q.relevant) for q in queries]
    return {
        "queries": len(queries),
        "ndcg@10": round(statistics.fmean(ndcg(rankings[q.id], q.relevant) for q in queries), 4),
        "recall@5": round(statistics.fmean(found), 4),
        "hit@5": round(statistics.fmean(share > 0 for share in found), 4),
        "empty_replies": sum(not ranked for ranked in rankings.values()),
        "search_errors": errors,
        "first_search_ms": round(1000 * first, 1),
        "search_p50_ms": percentile_ms(latencies, 0.5),
        "search_p95_ms": percentile_ms(latencies, 0.95),
        "server_cpu_ms_per_search": round(1000 * (server.cpu_seconds() - cpu) / len(queries), 1),
        "max_reply_chars": max(sizes),
        "mean_reply_chars": round(statistics.fmean(sizes)),
        "pss_mb": server.pss_mb(),
    }, rankings


async def measure(args: argparse.Namespace) -> Json:
    docs, queries = read_set(args.set, args.max_docs, args.max_queries)
    label = args.set.resolve().name + (f"-first{args.max_docs}" if args.max_docs else "")
    store = (args.store or peers_dir() / "stores" / f"{args.server}.{label}").resolve()
    server = ADAPTERS[args.server](store, dict(args.opt), dict(args.env))
    report: Json = {"server": args.server, "set": label, "options": dict(args.opt + args.env), "docs": len(docs)}
    try:
        server.provision()
        began = time.perf_counter()
        await server.start()
        tools = await server.client.list_tools()
        listing = [tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in tools]
        report |= {
            "start_to_ready_s": round(time.perf_counter() - began, 2),
            "tools": len(tools),
            "tools_list_chars": len(json.dumps(listing, separators=(",", ":"), ensure_ascii=False)),
        }
        if not args.no_load:
            report |= await measure_load(server, docs, args.load_budget)
        if not server.keys:
            raise SystemExit(f"Nothing is stored in {store}: {json.dumps(report)[:2000]}")
        if "docs_written" not in report:
            await server.wait_until_searchable()
        report |= {"docs_in_store": len(server.keys), "docs_never_indexed": server.never_indexed}
        if queries and not args.no_search and not report.get("docs_left"):
            figures, rankings = await measure_search(server, queries)
            report |= figures | await server.own_figures(queries)
            if args.rankings:
                args.rankings.write_text(json.dumps(rankings))
    finally:
        await server.stop()
    return report | {"load_average": round(os.getloadavg()[0], 1)}


def enter_loopback_namespace() -> None:
    """Restart this program in a network namespace that has only loopback, unless that is done."""
    if os.environ.get("PEERS_IN_NAMESPACE"):
        return
    unshare = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
    shell = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    os.execvpe("unshare", [*unshare, *shell, sys.executable, *sys.argv], os.environ | {"PEERS_IN_NAMESPACE": "1"})


def pair(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    return name, value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("server", choices=ADAPTERS)
    parser.add_argument("set", type=Path, help="folder with docs.jsonl and queries.jsonl")
    parser.add_argument("--store", type=Path, help="store folder (default: $PEERS_DIR/stores/SERVER.SET)")
    parser.add_argument("--no-load", action="store_true", help="search the kept store as it is")
    parser.add_argument("--no-search", action="store_true", help="only load")
    parser.add_argument("--load-budget", type=float, default=300, help="seconds of writing per run")
    parser.add_argument("--max-docs", type=int, help="keep only the first documents, for a smoke test")
    parser.add_argument("--max-queries", type=int, help="keep this many evenly spaced queries")
    parser.add_argument("--opt", type=pair, action="append", default=[], help="adapter option NAME=VALUE")
    parser.add_argument("--env", type=pair, action="append", default=[], help="server variable NAME=VALUE")
    parser.add_argument("--rankings", type=Path, help="save each query's ranking here, for paired tests")
    args = parser.parse_args()
    if not ADAPTERS[args.server].needs_network:
        enter_loopback_namespace()
    print(json.dumps(asyncio.run(measure(args)), indent=2))


if __name__ == "__main__":
    main()
