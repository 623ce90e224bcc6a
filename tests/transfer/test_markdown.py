import pytest

from tests.support.client import ids, refusal
from tests.support.transfer import links, record, upload, zipped

NOTE = """---
title: Café hours
tags: [shop, "opening hours"]
aliases: [When we open]
created: 2024-03-15
rating: 7
---
Open at nine. #staff/rota `#code`
"""
TOKEN = "ghp_" + "a1" * 18


def origin(me, record_id):
    return me.get(f"/api/records/{record_id}/origin")["properties"]


@pytest.mark.parametrize(
    "content",
    [
        NOTE.encode(),
        NOTE.replace("\n", "\r\n").encode("utf-8-sig"),
        NOTE.replace("\n", "\r\n").encode("utf-16"),
        NOTE.replace('[shop, "opening hours"]', "shop, opening hours").encode(),
        NOTE.replace(' [shop, "opening hours"]', "\n\t- shop\n\t- opening hours").encode(),
        NOTE.replace('[shop, "opening hours"]', '[shop, "opening hours"').encode(),
        NOTE.replace("2024-03-15", "15 March 2024").encode(),
        NOTE.replace("2024-03-15", "3/15/2024").encode(),
    ],
    ids=range(8),
)
def test_a_note_reads_the_same_however_it_was_saved(me, content):
    note = record(me, upload(me, content, "hours.md").ids["Café hours"])
    assert note["body"] == "Open at nine. #staff/rota `#code`\n"
    assert note["tags"] == ["shop", "opening hours", "staff/rota"]
    assert note["created_at"] == "2024-03-15T00:00:00Z"
    assert origin(me, note["id"]) == {"aliases": ["When we open"], "rating": 7}


def test_odd_front_matter_loses_nothing(me):
    files = {
        "a.md": "---\ntitle: Deploys: about #12\nversion: 1.10\ncreated: 01/02/2024\nx: {{y}}\nz: &a [*a]\n---\nA",
        "b.md": "---\ntitle: Never closed\n\nB",
        "c.md": "---\nname: Prefers tabs\ndescription: Said so twice\ntype: feedback\n---\nC",
        "d.md": "---\ndeep: " + "[" * 50_000 + "\n---\nD",
    }
    report = upload(me, files)
    assert origin(me, report.ids["Deploys: about #12"]) == {
        "version": "1.10",
        "created": "01/02/2024",
        "x": "{{y}}",
        "z": "&a [*a]",
    }
    assert "01/02/2024 could be more than one day" in report.remarks
    assert record(me, report.ids["b"])["body"] == files["b.md"]
    assert report.ids.keys() >= {"Prefers tabs", "d"}


def test_a_slug_gives_way_to_the_opening_heading(me):
    files = {
        "getting-started.md": "# First steps\n",
        "Rota.md": "# Monday\n[[getting-started]]",
        "2024-03-15.md": "# Jobs",
    }
    report = upload(me, files)
    assert report.ids.keys() == {"First steps", "Rota", "2024-03-15"}
    assert links(me, report.ids["Rota"])[0] == {"getting-started": "First steps"}


def test_links_find_titles_file_names_and_aliases(me):
    older = me.post("/api/notes", title="hours", body="[[When we open]]")
    index = '---\nup: "[[Rota]]"\n---\n[[hours]] [[when we open|then]] [[shop/hours#Top]] [[Gone]] [x](a%20b.md)'
    report = upload(me, {"Index.md": index, "shop/hours.md": NOTE, "shop/Rota.md": "", "a b.md": ""})
    opened = dict.fromkeys(["hours", "when we open", "shop/hours#Top"], "Café hours") | {"Gone": None}
    assert links(me, report.ids["Index"]) == (opened, {"Rota", "a b"})
    newer = me.post("/api/notes", title="Later", body="See [[When we open]]")
    assert links(me, older["id"])[0] == links(me, newer["id"])[0] == {"When we open": "Café hours"}


def test_importing_again_updates_but_keeps_edits(me):
    files = {f"{name}.md": "first" for name in ("same", "changed", "edited", "trashed")}
    first = upload(me, files).ids
    me.patch(f"/api/notes/{first['edited']}", body="mine")
    me.delete(f"/api/notes/{first['trashed']}")
    files |= {f"{name}.md": "second" for name in ("changed", "edited", "trashed", "new")}
    rehearsal = upload(me, files, dry_run=True)
    assert record(me, first["changed"])["body"] == "first"
    assert me.get("/api/notes")["total"] == 3
    assert upload(me, files).counts == rehearsal.counts == {"unchanged": 1, "updated": 1, "skipped": 2, "created": 1}
    assert [record(me, first[name])["body"] for name in ("changed", "edited")] == ["second", "mine"]


def test_a_moved_folder_is_known_and_another_is_not(me):
    upload(me, {"index.md": "one"}, source="/a/notes")
    assert upload(me, {"index.md": "one"}, source="/b/notes").counts == {"unchanged": 1}
    assert upload(me, {"index.md": "two"}, source="/c/notes").counts == {"created": 1}


def test_bad_files_are_named_and_sink_nothing(me):
    files = {
        "good.md": "The zeppelin lands at noon.",
        "latin.md": "Café".encode("cp1252"),
        "nul.md": "a\0b",
        "long.md": "word " * 300_000,
        "photo.png": b"\x89PNG",
        "../out.md": "x",
        ".obsidian/app.json": "{}",
    }
    report = upload(me, files)
    causes = {"latin.md": "UTF-8", "nul.md": "NUL", "long.md": "1 MB", "photo.png": "attachment", "../out.md": "out of"}
    assert {name: cause for name, cause in causes.items() if cause in report.skipped.pop(name)} == causes
    assert not report.skipped
    assert ids(me.search("zeppelin")) == [report.ids["good"]]


def test_credentials_are_redacted_and_listed_unless_that_is_off(me, other):
    files = {"keys.md": f"---\ntoken: {TOKEN}\n---\nUse {TOKEN}"}
    (item,) = upload(me, files).items
    assert item["redacted"] == ["GitHub token", "GitHub token"]
    assert TOKEN not in str([record(me, item["id"]), origin(me, item["id"])])
    assert TOKEN in record(other, upload(other, files, redact=False).ids["keys"])["body"]


def test_archives_past_the_limits_are_refused(me, other):
    assert refusal(upload, me, {"bomb.md": bytes(40 * 2**20)}).status == 413
    assert "not a whole ZIP" in refusal(upload, me, zipped({"a.md": "a"})[:-30]).message
    assert refusal(upload, me, {"a.md": "a"}, project_id=other.project()["id"]).status == 404
    assert me.get("/api/notes")["total"] == 0
