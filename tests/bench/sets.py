"""Reading and loading the benchmark's data."""

import json
import os
import statistics
import time
from contextlib import contextmanager
from pathlib import Path

STORES = Path(os.environ.get("PEERS_DIR", "/var/tmp/scribe-bench"))
"""What takes long to install or load is kept here between runs."""


def read_jsonl(path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


class Timings:
    def __init__(self):
        self.milliseconds = []

    @contextmanager
    def one(self):
        start = time.perf_counter()
        yield
        self.milliseconds.append((time.perf_counter() - start) * 1000)

    @property
    def p50(self):
        return statistics.median(self.milliseconds)

    @property
    def p95(self):
        return statistics.quantiles(self.milliseconds, n=20)[18]

    def __str__(self):
        return f"p50 {self.p50:.1f} ms, p95 {self.p95:.1f} ms"


class LoadedSet:
    """A folder's documents, written as notes through the REST API. A group becomes a project."""

    def __init__(self, client, folder, writes):
        docs = read_jsonl(folder / "docs.jsonl")
        groups = {doc["group"] for doc in docs if doc.get("group")}
        self.projects = {group: client.post("/api/projects", title=group, force=True)["id"] for group in groups}
        self.doc_ids = {}
        for doc in docs:
            note = {"title": doc["title"] or doc["id"], "body": doc["body"], "tags": doc["tags"], "force": True}
            with writes.one():
                self.doc_ids[client.post("/api/notes", **note, **self.scope(doc))["id"]] = doc["id"]

    def scope(self, row):
        return {"project_id": self.projects[row["group"]]} if row.get("group") else {}
