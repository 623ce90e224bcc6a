"""Rules as files for `.claude/rules/`, which undoes their move into Scribe."""

import zipfile
from typing import IO, Any

from sqlalchemy import and_, or_
from sqlmodel import col, select

from scribe.core.call import Call
from scribe.records.access import PROJECT, not_superseded, visible
from scribe.records.filters import in_project
from scribe.records.models import Record
from scribe.records.reading import require
from scribe.rules.checks import in_force
from scribe.rules.models import RuleDetail
from scribe.transfer import front_matter
from scribe.transfer.exporting import owned, portable_records
from scribe.transfer.file_names import FileNames
from scribe.transfer.layout import RULE_MARKER
from scribe.transfer.models import Origin
from scribe.transfer.portable import Portable


def write_rule_files(call: Call, project_id: int | None, file: IO[bytes]) -> None:
    """Sections of instructions that became notes go back too."""
    rules = col(Record.id).in_(select(RuleDetail.id).where(in_force()))
    sections = col(Record.id).in_(select(Origin.record_id).where(Origin.format == "instructions"))
    place = in_project(require(call, project_id, kind=PROJECT).id) if project_id else in_project(None) & owned(call)
    is_wanted = or_(rules, and_(col(Record.kind) == "note", sections))
    which = and_(visible(call.user.id), not_superseded(call.user.id), place, is_wanted)
    names = FileNames()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for record in portable_records(call, which):
            name = names.claim("-".join(record.fields["title"].replace("/", " ").lower().split()))
            archive.writestr(f".claude/rules/{name}.md", _markdown(record))


def _markdown(record: Portable) -> str:
    fields = record.fields
    properties: dict[str, Any] = {"paths": paths} if (paths := _paths(record)) else {}
    properties[RULE_MARKER] = record.model_dump(mode="json", include={"id", "created_at"})
    when = fields.get("when_to_apply") and f"When it applies: {fields['when_to_apply']}"
    parts = [f"# {fields['title']}", when, fields["body"]]
    return front_matter.join(properties, "\n" + "\n\n".join(filter(None, parts)) + "\n")


def _paths(record: Portable) -> list[str]:
    """Claude Code loads a rule with `paths` only at those files, so one that is also due elsewhere gets none."""
    paths = [write.get("path") for write in record.fields.get("writes", [])]
    was_scoped = "paths" in record.properties
    if not all(paths) or (not was_scoped and record.fields.keys() & {"commands", "moments"}):
        return []
    globs = [path if "/" in path.rstrip("/") else f"**/{path}" for path in paths or record.properties.get("paths", [])]
    return list(dict.fromkeys(glob.lstrip("/") + "**" * glob.endswith("/") for glob in globs))
