"""Whatever the records and their references, a restore under new ids keeps each one pointing at its target."""

import random
import re

from tests.support.client import Client, ids
from tests.support.server import Server

SPELLINGS = ["[[#{}]]", "[[ #{} ]]", "[[#{}|it]]", "`[[#{}]]`"]


def tangle(client, chance):
    """Records whose fields and texts refer to one another at random, with gaps among their ids."""
    projects = [client.project(f"Project {number}")["id"] for number in range(3)]
    tasks = {project: [] for project in projects}
    for number in range(40):
        project, earlier = chance.choice(projects), [task for own in tasks.values() for task in own]
        fields = {"title": f"Task {number}", "project_id": project, "force": True}
        if tasks[project]:
            fields["body"] = "See " + chance.choice(SPELLINGS).format(chance.choice(earlier))
            fields["caused_by_id"] = chance.choice(earlier)
            fields |= chance.choice([{"parent_id": tasks[project][-1]}, {}])
        tasks[project].append(client.post("/api/tasks", **fields)["id"])
        if chance.random() < 0.3:
            client.post(f"/api/records/{tasks[project][-1]}/edit", append=f"And [[#{chance.choice(projects)}]]")
        if chance.random() < 0.3:
            purged = client.post("/api/notes", title="Gap", force=True)["id"]
            client.delete(f"/api/notes/{purged}")


def by_title(client):
    """Each task with titles in place of ids. A reference inside code is only text, and stays as it is."""
    titles = {record["id"]: record["title"] for record in client.get("/api/records", limit=200)["items"]}

    def named(body):
        return re.sub(r"(?<!`\[\[)#(\d+)", lambda match: titles.get(int(match[1]), "nothing"), body)

    told = {}
    for task_id in ids(client.get("/api/tasks", limit=200)):
        task, first = (client.get(f"/api/records/{task_id}{part}") for part in ("", "/versions/1"))
        links = [link["title"] for link in client.get(f"/api/records/{task_id}/links")["wikilinks"]]
        fields = [titles.get(task[name]) for name in ("project_id", "parent_id", "caused_by_id")]
        told[task["title"]] = (named(task["body"]), named(first["content"]["body"]), links, fields)
    return told


def test_references_keep_their_targets(own_server, tmp_path):
    author = own_server.start().new_user()
    tangle(author, random.Random(1))
    assert own_server.cli("backup", tmp_path / "backup.tar").returncode == 0
    with Server() as used:
        resident = used.start().new_user()
        for number in range(7):
            resident.post("/api/notes", title=f"Resident {number}", force=True)
        assert used.cli("restore", tmp_path / "backup.tar").returncode == 0
        assert by_title(Client(used.url, author.user).browser()) == by_title(author)
