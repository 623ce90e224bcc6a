"""How often the duplicate gate refuses, and names what is similar, rightly and wrongly."""

import sys
from pathlib import Path

from tests.bench.sets import LoadedSet, Timings, read_jsonl
from tests.support.client import Refused
from tests.support.server import Server


def attempt(client, route, timings, **fields):
    """Whether it was refused, and the records named. Nothing stays, so that attempts do not meet each other."""
    try:
        with timings.one():
            saved = client.post(route, **fields)
    except Refused as refused:
        return True, [refused.reply["existing"]["id"]]
    client.delete(f"{route}/{saved['id']}")
    return False, [similar["id"] for similar in saved["similar"]]


def labelled_pairs(server, data):
    client, timings, pairs = server.new_user(), Timings(), read_jsonl(data / "rules/duplicates.jsonl")
    firsts = [client.post(f"/api/{pair['kind']}s", **pair["a"], force=True)["id"] for pair in pairs]
    client.wait_until_embedded()
    caught = wrongly_refused = 0
    for first, pair in zip(firsts, pairs, strict=True):
        is_refused, named = attempt(client, f"/api/{pair['kind']}s", timings, **pair["b"])
        caught += pair["duplicate"] and first in named
        wrongly_refused += is_refused and not pair["duplicate"]
    print(f"pairs: {caught} of 30 duplicates caught, {wrongly_refused} of 30 different refused; {timings}")

    quiet = 0
    for first, pair in zip(firsts, pairs, strict=True):
        client.delete(f"/api/records/{first}")
        quiet += not attempt(client, f"/api/{pair['kind']}s", timings, **pair["b"])[1]
        client.post(f"/api/records/{first}/restore")
    print(f"new subjects: {quiet} of {len(pairs)} with nothing similar")


def bug_reports(server, data):
    client, timings, forced = server.new_user(), Timings(), Timings()
    loaded = LoadedSet(client, data / "gitbugs-400", forced)
    client.wait_until_embedded(600)
    outcomes = [
        attempt(
            client,
            "/api/notes",
            timings,
            title=row["title"],
            body=row["text"].partition("\n\n")[2],
            **loaded.scope(row),
        )
        for row in read_jsonl(data / "gitbugs-400/negatives.jsonl")
    ]
    refused, quiet = sum(is_refused for is_refused, _ in outcomes), sum(not named for _, named in outcomes)
    print(f"gitbugs-400: of {len(outcomes)} negatives, {refused} refused, {quiet} with nothing similar")
    print(f"  checked write {timings}; forced write {forced}")


if __name__ == "__main__":
    with Server() as server:
        server.start()
        labelled_pairs(server, Path(sys.argv[1]))
        bug_reports(server, Path(sys.argv[1]))
