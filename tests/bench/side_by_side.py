"""Scribe beside its peers, through one MCP client: `python -m tests.bench.side_by_side DATA [SET...]`.

Stores are kept in PEERS_DIR, since some peers take long to load. The set of short records is always written anew.
"""

import itertools
import json
import os
import shutil
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from tests.bench.search import ALL_NOTES, SEARCH_SETS
from tests.bench.sets import STORES, read_jsonl
from tests.support import downloads

PEERS = Path(__file__).parent / "peers"
RULES = Path(__file__).parents[1] / "data/rules/rules.jsonl"
SHORT, LARGE = "short-800", "all-notes"
MODES = {
    "scribe": ["scribe", "--opt", f"rules={RULES}"],
    "mem0": ["mem0"],
    "mcp-memory-service": ["mcp-memory-service"],
    "mcp-memory-service, RRF": ["mcp-memory-service", "--no-load", "--env", "MCP_HYBRID_FUSION_METHOD=rrf"],
    "basic-memory": ["basic-memory", "--opt", "mode=vector", "--opt", "min_similarity=0"],
}
WITH_CHECK = {"scribe, duplicate check": ["scribe", "--opt", "gate=on", "--no-search"]}
ROUNDS = 3
SLOWEST = "basic-memory"  # runs once, and not on the large set, which it would take hours to load
COLUMNS = ["ndcg@10", "search_p50_ms", "prompt_event_p50_ms", "write_p50_ms", "docs_per_s_until_searchable"]
COLUMNS += ["mean_reply_chars", "max_reply_chars", "pss_mb", "load_average"]


def short_records(data):
    docs = [doc for doc in read_jsonl(data / "tldr/docs.jsonl") if len(doc["body"]) < 500][:800]
    # Only timed: they are about shell commands, as the records are, but have no right answers among them.
    asked = read_jsonl(data / "nl2sh-alfa/docs.jsonl")
    return docs, [{"id": doc["id"], "text": doc["title"], "relevant": [docs[0]["id"]]} for doc in asked]


def all_notes(data):
    docs = [doc | {"group": None} for name in ALL_NOTES for doc in read_jsonl(data / name / "docs.jsonl")]
    return docs, read_jsonl(data / ALL_NOTES[-1] / "queries.jsonl")


def folder_of(data, name):
    if name in SEARCH_SETS:
        return data / name
    folder = STORES / "sets" / name
    folder.mkdir(parents=True, exist_ok=True)
    for file, rows in zip(("docs", "queries"), {SHORT: short_records, LARGE: all_notes}[name](data), strict=True):
        (folder / f"{file}.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return folder


def run(arguments, folder):
    store = STORES / "stores" / f"{arguments[0]}.{folder.name}"
    if folder.name == SHORT and "--no-load" not in arguments:
        shutil.rmtree(store, ignore_errors=True)
    env = (
        os.environ
        | downloads.environment()
        | {"PEERS_DIR": str(STORES), "SCRIBE_BIN": str(Path(sys.executable).with_name("scribe"))}
    )
    fewer = ["--max-queries", "150"] if folder.name == SHORT else []
    command = [PEERS / "run", arguments[0], folder, "--load-budget", "7200", *fewer, *arguments[1:]]
    return json.loads(subprocess.check_output(command, env=env))


def measure(folder):
    """The servers take turns, since a machine's speed drifts. Each figure is the median of the rounds."""
    modes = MODES | (WITH_CHECK if folder.name == SHORT else {})
    reports = defaultdict(list)
    for turn, (label, arguments) in itertools.product(range(ROUNDS), modes.items()):
        if label != SLOWEST or (turn == 0 and folder.name != LARGE):
            reports[label].append(run(arguments, folder))
    columns = COLUMNS[1:] if folder.name == SHORT else COLUMNS
    print(f"\n{folder.name}: {', '.join(columns)}")
    for label, rounds in reports.items():
        figures = ([report[column] for report in rounds if column in report] for column in columns)
        print(f"  {label:26}", *(f"{statistics.median(taken) if taken else '-':>8}" for taken in figures), flush=True)


if __name__ == "__main__":
    data, *names = sys.argv[1:]
    if not (STORES / "models").exists():
        subprocess.check_call([PEERS / "setup.sh", STORES])
    for name in names or [SHORT, *SEARCH_SETS, LARGE]:
        measure(folder_of(Path(data).resolve(), name))
