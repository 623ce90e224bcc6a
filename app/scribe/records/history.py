"""A record's earlier versions."""

from typing import Any

from sqlalchemy import case, select, union_all
from sqlmodel import col

from scribe.accounts.models import User
from scribe.core.call import Call
from scribe.core.database import Rows, paginate
from scribe.core.errors import NotFound
from scribe.core.schemas import Page
from scribe.records.kinds import kind_of
from scribe.records.models import Record, Version
from scribe.records.reading import require
from scribe.records.schemas import FullVersion, VersionList, VersionRead, VersionSummary
from scribe.records.writing import change


def list_versions(call: Call, args: VersionList) -> Page[VersionSummary]:
    """Newest first, beginning with the current one."""
    return paginate(call.db, _timeline(call, require(call, args.id)), args, VersionSummary)


def get_version(call: Call, args: VersionRead) -> FullVersion:
    record = require(call, args.id)
    content = _content(call, record, args.version)
    timeline = _timeline(call, record)
    summary = call.db.execute(timeline.where(timeline.selected_columns.version == args.version)).mappings().one()
    return FullVersion(**summary, content=content)


def revert(call: Call, args: VersionRead) -> Record:
    record = require(call, args.id, "editor", lock=True)
    kind = kind_of(record)
    change(call, kind, kind.load(call.db, record), _content(call, record, args.version))
    return record


def _content(call: Call, record: Record, version: int) -> dict[str, Any]:
    if version == record.version:
        return kind_of(record).content(call.db, kind_of(record).load(call.db, record))
    if kept := call.db.get(Version, (record.id, version)):
        return kept.content
    raise NotFound(f"Record {record.id} has no version {version}. Its latest is {record.version}.")


def _timeline(call: Call, record: Record) -> Rows:
    def versions_in(table: Any, title: Any, created_at: Any) -> Rows:
        editor = select(col(User.name)).where(col(User.id) == table.editor_id).scalar_subquery()
        named = title.label("title"), created_at.label("created_at"), editor.label("editor")
        own_session = case((col(table.editor_id) == call.user.id, table.editor_session)).label("editor_session")
        return select(table.version, table.editor_channel, own_session, *named)

    kept_title = col(Version.content)["title"].as_string()
    timeline = union_all(
        versions_in(Record, col(Record.title), col(Record.updated_at)).where(col(Record.id) == record.id),
        versions_in(Version, kept_title, col(Version.created_at)).where(col(Version.record_id) == record.id),
    ).subquery()
    return select(timeline).order_by(timeline.c.version.desc())
