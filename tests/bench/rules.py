"""Rule recall and quiet through the events endpoint: `python -m tests.bench.rules DATA`."""

import statistics
import sys
from pathlib import Path

from tests.bench.sets import Timings, read_jsonl
from tests.support.server import Server

RULES_SHOWN = 3


def load_rules(client, folder):
    """The label of each rule, by the id that it got."""
    labels = {}
    for rule in read_jsonl(folder / "rules.jsonl"):
        label = rule.pop("id")
        labels[client.post("/api/rules", **rule, force=True)["id"]] = label
    client.wait_until_embedded()
    return labels


def rules_shown(client, event):
    session = client.session(cwd="/src/shop", repo={"root": "/src/shop"})
    match event["surface"]:
        case "prompt":
            reply = session.prompt(event["prompt"])
        case "command":
            reply = session.command(event["command"], event.get("description") or "")
        case "write":
            reply = session.write(f"/src/shop/{event['path']}", event["content"])
    return [record["id"] for record in reply["records"] if record["kind"] == "rule"]


def recall_and_quiet(client, labels, folder):
    """The share of events with a rule due that showed one, and of the rest that showed no wrong one."""
    recalled, quiet = [], []
    for event in read_jsonl(folder / "events.jsonl"):
        shown = [labels[rule] for rule in rules_shown(client, event)]
        if event["relevant"]:
            recalled.append(bool(set(shown[:RULES_SHOWN]) & set(event["relevant"])))
        else:
            quiet.append(set(shown) <= set(event["acceptable"]))
    return statistics.mean(recalled), statistics.mean(quiet)


def ordinary_events(folder):
    prompts = [{"surface": "prompt", "prompt": row["text"]} for row in read_jsonl(folder / "prompts.jsonl")]
    return prompts + [
        row | {"surface": "command", "command": row["text"]} for row in read_jsonl(folder / "commands.jsonl")
    ]


if __name__ == "__main__":
    data = Path(sys.argv[1])
    with Server() as server:
        client = server.start().new_user()
        recall, quiet = recall_and_quiet(client, load_rules(client, data / "rules"), data / "rules")
        silent, events = [], Timings()
        for event in ordinary_events(data / "agent-calls"):
            with events.one():
                silent.append(not rules_shown(client, event))
    print(f"rules: recall {recall:.3f}, quiet {quiet:.3f}")
    print(f"agent-calls: silent on {statistics.mean(silent):.1%}; event {events}")
