import io
import json
import re
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from sqlalchemy import inspect
from sqlmodel import SQLModel

from scribe.core.tables import kept_tables
from tests.support.client import Client, ids, refusal
from tests.support.server import Server

EARLIER_BACKUPS = sorted((Path(__file__).parents[1] / "data/backups").glob("*.tar"))


def everything(client, but=()):
    """All that the API tells of a user's records, oldest first."""
    records = sorted(set(ids(client.get("/api/records", limit=200))) - set(but))
    parts = ("", "/versions", "/versions/1", "/links")
    told = [client.get(f"/api/records/{record}{part}") for record in records for part in parts]
    return told + [client.get(path) for path in ("/api/trash", "/api/rulebooks", "/api/areas")]


def without_ids(told, own_ids):
    """Each record's id becomes its position, and other ids go."""
    position = {record: number for number, record in enumerate(sorted(own_ids))}

    def plain(name, value):
        if isinstance(value, dict):
            return {field: plain(field, item) for field, item in value.items()}
        if isinstance(value, list):
            return [plain(name, item) for item in value]
        if isinstance(value, str):
            return re.sub(r"#\d+", "#", value)
        is_id = type(value) is int and re.search(r"(^|_)(id|ids|by)$", name)
        return (position.get(value) if name.endswith(("project_id", "parent_id", "by")) else "some") if is_id else value

    return plain("", told)


def test_every_table_is_backed_up_or_declared_not_to_need_it(origin):
    with tarfile.open(origin.archive) as tar:
        backed_up = json.load(tar.extractfile("manifest.json"))["parts"]
    left_out = set(SQLModel.metadata.tables) - {table.name for table in kept_tables()}
    tables = set(inspect(origin.server.engine).get_table_names()) - {"alembic_version"}
    assert {name for name in tables if not name.startswith("procrastinate_")} - left_out <= set(backed_up)
    assert "chunks" not in backed_up


def test_onto_a_fresh_instance_everything_is_as_it_was(origin, own_server):
    subprocess.check_call([sys.executable, "-m", "scribe.restore", origin.archive], env=own_server.env)
    owner, friend = (Client(own_server.url, user.user, user.key) for user in (origin.owner, origin.friend))
    own_server.start()
    assert ids(owner.search("xylophone")) == [origin.target["id"]]
    assert (everything(owner), everything(friend.browser())) == (everything(origin.owner), everything(origin.friend))
    assert owner.post("/api/notes", title="Next")["id"] > origin.source["id"] + 1


def test_onto_a_used_instance_nothing_is_overwritten_doubled_or_revived(origin):
    with Server() as used:
        admin = used.start().new_user("Owner", admin=True)
        own = [admin.post("/api/notes", title=f"Here first {n}", force=True)["id"] for n in range(3)]
        browser = admin.browser()
        browser.patch(f"/api/admin/users/{admin.user.id}", email=origin.owner.user.email)

        def restore(**query):
            return browser.request("POST", "/api/admin/restore", params=query, content=origin.archive.read_bytes())

        assert refusal(restore).reply["code"] == "confirm_accounts"
        assert ids(admin.get("/api/records")) == own[::-1]
        assert restore(accounts=origin.owner.user.email)["users"] == 1

        restored = set(ids(admin.get("/api/records", limit=200))) - set(own)
        original = ids(origin.owner.get("/api/records", limit=200))
        assert without_ids(everything(admin, but=own), restored) == without_ids(everything(origin.owner), original)
        [target], [source] = ids(admin.search("xylophone")), admin.get("/api/notes", q="Renamed pointer")["items"]
        pointer = f"/api/records/{source['id']}"
        assert re.match(rf"See \[\[#{target}\|it]], .* and `\[\[#{origin.target['id']}]]`", admin.get(pointer)["body"])
        assert [link["id"] for link in admin.get(f"{pointer}/links")["wikilinks"]] == [target, None]
        assert refusal(Client(used.url, key=origin.owner.key).get, "/api/auth/me").status == 401
        assert Client(used.url, origin.friend.user).browser().get("/api/records")["total"] == 0

        admin.patch(f"/api/notes/{target}", title="Edited since")
        before = everything(admin)
        again = used.cli("restore", origin.archive, "--same-person")
        assert "Restored 0 records and 0 accounts" in again.stdout, again.stderr
        assert everything(admin) == before


def with_manifest(archive, **changes):
    changed = io.BytesIO()
    with tarfile.open(archive) as old, tarfile.open(fileobj=changed, mode="w") as new:
        for member in old:
            content = old.extractfile(member).read()
            if member.name == "manifest.json":
                content = json.dumps(json.loads(content) | changes).encode()
            member.size = len(content)
            new.addfile(member, io.BytesIO(content))
    return changed.getvalue()


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda archive: archive.read_bytes().replace(b"Xylophone", b"Xylophony"), "records.jsonl does not match"),
        (lambda archive: archive.read_bytes()[:3000], "truncated"),
        (lambda archive: b"", "truncated"),
        (lambda archive: with_manifest(archive, format=99), "newer Scribe"),
        (lambda archive: with_manifest(archive, revision="9999"), "newer Scribe"),
    ],
    ids=["damaged", "truncated", "empty", "newer format", "newer schema"],
)
def test_a_bad_archive_is_refused_by_name(origin, admin, spoil, named):
    users = admin.get("/api/admin/users")["total"]
    assert named in refusal(admin.request, "POST", "/api/admin/restore", content=spoil(origin.archive)).message
    assert admin.get("/api/admin/users")["total"] == users


@pytest.mark.parametrize("archive", EARLIER_BACKUPS, ids=lambda archive: archive.stem)
def test_a_backup_of_each_release_restores(admin, archive):
    with tarfile.open(archive) as tar:
        records = json.load(tar.extractfile("manifest.json"))["parts"]["records"]["rows"]
    assert admin.request("POST", "/api/admin/restore", content=archive.read_bytes())["records"] == records


def test_an_edit_leaves_the_bulk_of_the_archive_as_it_was(server, admin, me):
    def records():
        with tarfile.open(fileobj=io.BytesIO(admin.http.get("/api/admin/backup").content)) as tar:
            return tar.extractfile("records.jsonl").read()

    note = me.post("/api/notes", title="Stable", body="One", tags=["b", "a"])
    before = records()
    me.patch(f"/api/notes/{note['id']}", title="Changed", body="Two", tags=[])
    assert records() == before
