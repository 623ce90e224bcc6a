"""Search quality and timings: `python -m tests.bench.search DATA [SET...]`."""

import math
import shutil
import statistics
import sys
import time
from pathlib import Path

from tests.bench.sets import STORES, LoadedSet, Timings, read_jsonl
from tests.support.client import ids
from tests.support.server import Server

SEARCH_SETS = ["til-simonw", "gitbugs-400", "nl2sh-alfa"]
ALL_NOTES = ["til", "tldr", "backlog-tasks", "til-simonw"]
ALL_NOTES_STORE = STORES / "stores/all-notes"


def ndcg_at_10(found, relevant):
    gain = sum(1 / math.log2(rank + 2) for rank, doc in enumerate(found[:10]) if doc in relevant)
    return gain / sum(1 / math.log2(rank + 2) for rank in range(min(10, len(relevant))))


def measure(folders, kept_home=None):
    """Load the folders into a new instance, and ask the last one's queries."""
    with Server(kept_home) as server:
        client = server.start().new_user()
        client.wait_until_embedded()
        writes, searches, prompts, start = Timings(), Timings(), Timings(), time.monotonic()
        loaded = [LoadedSet(client, folder, writes) for folder in folders][-1]
        client.wait_until_embedded(3600)
        count, seconds = len(writes.milliseconds), time.monotonic() - start
        scores, unrelated = [], []
        for query in read_jsonl(folders[-1] / "queries.jsonl"):
            with searches.one():
                found = ids(client.search(query["text"], **loaded.scope(query)))
            with prompts.one():
                client.session().prompt(query["text"])
            if query["relevant"]:
                scores.append(ndcg_at_10([loaded.doc_ids.get(hit) for hit in found], query["relevant"]))
            else:
                unrelated.append(not found)
    print(f"{' + '.join(folder.name for folder in folders)}: {count} notes, all embedded in {seconds:.0f} s")
    print(f"  nDCG@10 {statistics.mean(scores):.3f}")
    if unrelated:
        print(f"  unrelated queries that returned nothing: {sum(unrelated)} of {len(unrelated)}")
    print(f"  write {writes}; search {searches}; prompt event {prompts}", flush=True)


def measure_all_notes(data):
    """Its store is kept, for the benchmarks of scale."""
    draft = ALL_NOTES_STORE.with_suffix(".draft")
    for folder in (draft, ALL_NOTES_STORE):
        shutil.rmtree(folder, ignore_errors=True)
    draft.mkdir(parents=True)
    measure([Path(data) / name for name in ALL_NOTES], draft)
    draft.rename(ALL_NOTES_STORE)


if __name__ == "__main__":
    data, *names = sys.argv[1:]
    for name in names or SEARCH_SETS:
        measure([Path(data) / name])
    if not names:
        measure_all_notes(data)
