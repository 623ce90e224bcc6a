import json
import re

import pytest
import yaml

from tests.registry.arguments import World
from tests.support.transfer import download, links, record, run, unzipped, upload, zipped

NAMES = {"vault": "export.zip", "json": "export.json"}
OF_THE_IMPORT = ("version", "editor_channel", "answered_by")


def everything(client):
    """All that the API says of each record, with titles in the place of ids."""
    titles = {item["id"]: item["title"] for item in client.get("/api/records", limit=200)["items"]}

    def plain(value, key=""):
        if isinstance(value, dict):
            return {name: plain(part, name) for name, part in value.items() if name not in OF_THE_IMPORT}
        if isinstance(value, list):
            return [plain({**part, "id": 0} if key == "logs" else part, key) for part in value]
        if isinstance(value, int) and re.search(r"(^|_)(ids?|by)$", key):
            return bool(value) if key == "topic_id" else titles.get(value)
        return re.sub(r"\[\[#(\d+)", lambda link: titles[int(link[1])], value) if isinstance(value, str) else value

    def described(record_id):
        opened, related = links(client, record_id)
        return plain(record(client, record_id)), list(opened.values()), related

    return {title: described(record_id) for record_id, title in titles.items()}


def fill(me):
    def post(path, title, **fields):
        return me.post(f"/api/{path}", title=title, force=True, **fields)["id"]

    early = post("notes", "Moved in later", body="\n  indented\r\n---\nend ")
    project = me.project(goal="Sell")["id"]
    me.patch(f"/api/notes/{early}", project_id=project)
    system = post("systems", "Till", project_id=project)
    plan = post(f"projects/{project}/milestones", "Launch")
    renamed = post("notes", "Old name", tags=["a b", "no", "1.10"])
    note = post("notes", 'Why: a/b "c"?', body=f"[[Old name]] [[#{plan}|plan]] [[#{plan}]]", system_ids=[system])
    me.patch(f"/api/notes/{renamed}", title="New name")
    inside = {"project_id": project, "milestone_id": plan}
    task = post("tasks", "Ship", priority="high", due_date="2031-01-02", recurrence="weekly", **inside)
    spike = post("tasks", "Ask", task_kind="spike", status="done", answer="Yes", parent_id=task, **inside)
    me.patch(f"/api/tasks/{task}", blocked_by=[spike], body=f"After [[#{spike}]]")
    me.post(f"/api/milestones/{plan}/order", task_ids=[spike, task])
    for content in ("Began", f"Read [[#{spike}]]", "Began"):
        me.post(f"/api/tasks/{task}/logs", content=content)
    me.post(f"/api/records/{note}/links", target_id=task)
    topic = post_heading(me, f"rulebooks/{post_heading(me, 'rulebooks')}/topics")
    rule = post("rules", "No force", commands=["git push -f"], writes=[{"path": "*.py"}], topic_id=topic, hold=True)
    post("rules", "Force is fine", project_id=project, overrides_id=rule)
    post("lessons", "It broke", errors=["boom"], rule_ids=[rule])
    theme = post("design-systems", "A theme")
    base = post("design-systems", "Base", tokens=[{"name": "ink", "value": "#111"}])
    me.patch(f"/api/design-systems/{theme}", parent_id=base, set_tokens=[{"name": "text", "value": "{ink}"}])
    me.patch(f"/api/projects/{project}/design-system", design_system_id=theme)
    me.patch(f"/api/projects/{project}/platforms", platforms=["Android app"])
    idea = post("ideas", "Work offline", platforms=["Android app"], exemplar_id=project)
    me.post(f"/api/ideas/{idea}/answer", project_id=project, answer="owed", reason="Not yet")
    post("snippets", "Add", code="def add():\n\treturn 1\n", locations=[{"path": "a.py"}])


def post_heading(me, path):
    return me.post(f"/api/{path}", title="Git")["id"]


@pytest.mark.parametrize("form", NAMES)
def test_another_account_gets_the_same_records(me, other, form):
    fill(me)
    exported, before = download(me, format=form), everything(me)
    report = upload(other, exported, NAMES[form])
    assert (report.counts, report.remarks) == ({"created": len(before)}, "")
    assert everything(other) == before
    assert other.get(f"/api/projects/{report.ids['Shop']}/design-system")["design_system"]["title"] == "A theme"
    for client in (other, me):
        assert upload(client, exported, NAMES[form]).counts == {"unchanged": len(before)}


def test_every_kind_makes_the_round_trip(server, me, other):
    World(server, me, "Anything")

    def fields(client):
        records = json.loads(download(client, format="json"))["records"]
        return sorted(json.dumps([one["kind"], one["fields"], list(one.get("references", {}))]) for one in records)

    assert upload(other, download(me)).counts == {"created": me.get("/api/records")["total"]}
    assert fields(other) == fields(me)


def test_the_vault_is_safe_and_its_links_open(me):
    titles = ["Plan", "plan", "Plan (2)", "CON", "../up", "a:b*?", "é" * 300, "...", "CLAUDE", "é", "e\u0301"]
    made = [me.post("/api/notes", title=title, force=True)["id"] for title in titles]
    me.post("/api/notes", title="Index", body=f"[[a:b*?]] [[#{made[1]}]]")
    files = {name: text for name, text in unzipped(download(me)).items() if name.endswith(".md")}
    assert len({name.casefold() for name in files}) == len(titles) + 1
    assert all(re.fullmatch(r'note/(?!CON\.|CLAUDE\.)[^.<>:"/\\|?*][^<>:"/\\|?*]{0,110}\.md', name) for name in files)
    assert {yaml.safe_load(text.split("---\n")[1])["title"] for text in files.values()} == {*titles, "Index"}
    assert files["note/Index.md"].endswith("[[a b|a:b*?]] [[plan (2)]]")


def test_unknown_keys_and_edits_made_in_the_vault_come_back(me, other):
    note = upload(me, {"a.md": "---\naliases: B\nstatus: draft\nrating: 7\n---\nFirst"}).ids["a"]
    vault = unzipped(download(me))
    vault["note/a.md"] = vault["note/a.md"].replace("First", "Second")
    copy = upload(other, zipped(vault)).ids["a"]
    assert other.get(f"/api/records/{copy}/origin")["properties"] == {"aliases": ["B"], "status": "draft", "rating": 7}
    assert upload(me, zipped(vault)).counts == {"updated": 1}
    assert record(me, note)["body"] == record(other, copy)["body"] == "Second"


def test_only_what_is_owned_leaves(server, me, other, share, tmp_path):
    theirs = other.post("/api/notes", title="Theirs")
    share(theirs, me, "editor")
    me.post("/api/notes", title="Mine", body=f"[[#{theirs['id']}]]")
    me.delete(f"/api/notes/{me.post('/api/notes', title='Trashed')['id']}")
    assert run(server, me, "export", tmp_path / "all.json").returncode == 0
    exported = json.loads((tmp_path / "all.json").read_text())
    assert [one["fields"]["title"] for one in exported["records"]] == ["Mine"]
    assert "1 created" in run(server, other, "import", tmp_path / "all.json").stdout
    copy = other.get("/api/notes")["items"][0]
    assert record(other, copy["id"])["body"] == f"[[not imported #{theirs['id']}]]"
    exported["scribe"]["format"] += 1
    assert "newer Scribe" in upload(other, json.dumps(exported).encode(), "all.json").skipped["all.json"]
