"""Real repositories' instructions, an Obsidian vault, a basic-memory project and two beads trackers."""

import json
import os
import re
import tarfile
from collections import Counter
from pathlib import Path

import pytest

from tests.support.transfer import download, run, upload

pytestmark = pytest.mark.skipif("DATA" not in os.environ, reason="make samples gives the data")


@pytest.fixture(scope="module")
def formats(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    with tarfile.open(Path(os.environ["DATA"]) / "formats.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "formats"


def imported(server, client, path):
    """The records that it makes. A second import must change nothing."""
    first = run(server, client, "import", path)
    assert first.returncode == 0, first.stderr
    assert run(server, client, "import", path).stdout.splitlines()[-1].startswith("0 created, 0 updated")
    return json.loads(download(client, format="json"))["records"], first.stdout


def body_of(file):
    return re.sub(r"(?s)\A---\n.*?^---$\n?", "", file.read_text(), flags=re.MULTILINE)


def test_no_line_of_instructions_is_lost(server, formats):
    repositories = list(formats.glob("agent-rules/*+*"))
    assert len(repositories) == 16
    for repository in repositories:
        records, _ = imported(server, server.new_user(), repository)
        kept = "\n".join(f"{record['fields']['title']}\n{record['fields']['body']}" for record in records)
        files = [file for file in repository.rglob("*.md*") if not re.fullmatch(r"@\S+\s*", file.read_text())]
        lines = [line.strip().lstrip("# ") for file in files for line in body_of(file).split("\n")]
        assert [line for line in lines if line not in kept] == [], repository.name
        kinds = Counter(record["kind"] for record in records)
        assert kinds["project"] == 1
        assert kinds["rule"] > 0


@pytest.mark.parametrize(("pattern", "count"), [("obsidian/*+*", 100), ("basic-memory/*+*", 10)])
def test_each_markdown_file_is_a_note(server, me, other, formats, pattern, count):
    (folder,) = formats.glob(pattern)
    records, report = imported(server, me, folder)
    assert len(records) == count
    bodies = sorted(body_of(file).strip() for file in folder.rglob("*.md"))
    assert sorted(record["fields"]["body"].strip() for record in records) == bodies
    assert report.count(".base: It is an attachment") == len(list(folder.rglob("*.base")))
    assert upload(other, download(me)).counts == {"created": count}
    copies = json.loads(download(other, format="json"))["records"]
    assert Counter(map(substance, copies)) == Counter(map(substance, records))


def substance(record):
    return json.dumps([record["fields"], record.get("properties"), sorted(record.get("pins", {}))], sort_keys=True)


@pytest.mark.parametrize(("day", "count"), [("2025-12-30", 153), ("2026-02-27", 145)])
def test_each_live_issue_is_a_task(server, me, formats, day, count):
    (file,) = formats.glob(f"beads/*/{day}/.beads/issues.jsonl")
    issues = {one["id"]: one for one in map(json.loads, file.read_bytes().splitlines()) if one["status"] != "tombstone"}
    tasks = [record for record in imported(server, me, file)[0] if record["kind"] == "task"]
    assert len(tasks) == len(issues) == count
    names = {task["id"]: task["properties"]["aliases"][0] for task in tasks}
    for task in tasks:
        issue, references = issues[names[task["id"]]], task.get("references", {})
        ties = [tie for tie in issue.get("dependencies", []) if tie["depends_on_id"] in issues]
        assert (task["fields"]["status"] == "done") == (issue["status"] == "closed")
        assert len(task.get("logs", [])) == len(issue.get("comments", []))
        blockers = {tie["depends_on_id"] for tie in ties if tie["type"] == "blocks"}
        assert {names[blocker] for blocker in references.get("blocked_by", [])} == blockers
        parents = [tie["depends_on_id"] for tie in ties if tie["type"] == "parent-child"]
        assert names.get(references.get("parent_id")) in (parents or [None])
