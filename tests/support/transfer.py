"""Importing and exporting as one user."""

import io
import json
import zipfile
from collections import Counter

from tests.support.client import Refused


class Report:
    def __init__(self, lines):
        assert lines[-1]["stage"] == "finished", lines[-1]
        self.items = [item for line in lines for item in line["items"]]
        self.remarks = " ".join(remark["text"] for line in lines for remark in line["remarks"])
        self.counts = dict(Counter(item["outcome"] for item in self.items))
        self.ids = {item["title"]: item["id"] for item in self.items if item["id"]}
        self.skipped = {item["source"]: item["reason"] for item in self.items if item["outcome"] == "skipped"}


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def upload(client, content, name="folder.zip", **options):
    """`content` is bytes, or files by their paths."""
    content = zipped(content) if isinstance(content, dict) else content
    reply = client.http.post("/api/import", params={"name": name} | options, content=content)
    if reply.is_error:
        raise Refused(reply.status_code, reply.json())
    return Report([json.loads(line) for line in reply.content.split(b"\n") if line])


def download(client, path="/api/export", **options):
    return client.http.get(path, params=options).raise_for_status().content


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def run(server, client, *args):
    return server.cli(*args, SCRIBE_URL=client.url, SCRIBE_API_KEY=client.key)


def record(client, record_id):
    return client.get(f"/api/records/{record_id}")


def links(client, record_id):
    """The title that each wikilink opens, and those of the related records."""
    found = client.get(f"/api/records/{record_id}/links")
    return {link["written"]: link["title"] for link in found["wikilinks"]}, {one["title"] for one in found["related"]}
