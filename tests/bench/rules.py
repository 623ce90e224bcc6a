"""Rule recall and quiet through the events endpoint: `python -m tests.bench.rules DATA`."""

import statistics
import sys
from pathlib import Path

from tests.bench.sets import Timings, read_jsonl
from tests.support.server import Server

RULES_SHOWN = 3
MANY = 1000
OTHER_STACKS = Path(__file__).parents[1] / "data/rules-other-stacks"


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


def timed_in_turns(clients, events):
    timings = {client: Timings() for client in clients}
    for event in events:
        for client in clients:
            with timings[client].one():
                rules_shown(client, event)
    return timings


def load_many_rules(client, labelled, filler):
    """Up to 1,000 rules, the further ones made of command descriptions."""
    rows = read_jsonl(filler / "docs.jsonl")[: MANY - len(load_rules(client, labelled))]
    for row in rows:
        examples = [line.strip("- :") for line in row["body"].splitlines() if line.startswith("- ")][:3]
        cues = {"commands": [f"{row['title']} --force"], "writes": [{"path": f"*.{len(row['body'])}"}]}
        client.post("/api/rules", title=row["title"], body=row["body"][:200], examples=examples, **cues, force=True)
    client.wait_until_embedded(600)


if __name__ == "__main__":
    data = Path(sys.argv[1])
    ordinary = ordinary_events(data / "agent-calls")
    with Server() as server:
        server.start()
        for folder in (OTHER_STACKS, data / "rules"):
            few = server.new_user()
            recall, quiet = recall_and_quiet(few, load_rules(few, folder), folder)
            silent = statistics.mean(not rules_shown(few, event) for event in ordinary)
            print(f"{folder.name}: recall {recall:.3f}, quiet {quiet:.3f}; silent on {silent:.1%} of agent-calls")
        many = server.new_user()
        load_many_rules(many, data / "rules", data / "tldr")
        for client, timings in timed_in_turns((few, many), ordinary * 2).items():
            print(f"event with {client.get('/api/rules')['total']} rules: {timings}")
