"""Processes as Claude Code skills. A skill holds no steps, only the id that they are fetched by."""

import json
import re
import unicodedata
from collections.abc import Iterator

from sqlalchemy import and_, or_
from sqlmodel import col, select

from scribe.core.call import Call
from scribe.processes.models import ProcessDetail
from scribe.projects.models import Binding
from scribe.records.access import visible
from scribe.records.filters import in_project
from scribe.records.models import Record
from scribe.records.reading import marks

_LONGEST_NAME = 40
_LONGEST_DESCRIPTION = 500
_SKILL = """\
---
name: {name}
description: {description}
allowed-tools: mcp__plugin_scribe_scribe__get_record, mcp__scribe__get_record
---

This process is kept in Scribe, and may have changed since this file was written.
Call Scribe's `get_record` tool with id {id}, and follow the steps in its body.
If it cannot be fetched, say so rather than guessing the steps."""


def skill_lines(call: Call) -> Iterator[str]:
    """Each line of each SKILL.md, after the skill's name and a space: a form that a shell script can read."""
    bound = select(Binding.project_id).where(Binding.user_id == call.user.id)
    consented = or_(and_(col(Record.owner_id) == call.user.id, in_project(None)), col(Record.project_id).in_(bound))
    _, project_title, *_ = marks(call.user.id)
    found = select(Record.id, Record.title, ProcessDetail.when_to_use, project_title).join(ProcessDetail)
    taken = set()
    for record_id, title, when, project in call.db.exec(
        found.where(visible(call.user.id), consented).order_by(col(Record.id))
    ):
        name = f"scribe-proc-{_slug(title) or record_id}"
        while name in taken:
            name += f"-{record_id}"
        taken.add(name)
        description = _yaml_string(f"{title}{f' (project {project})' if project else ''}. {when}")
        for line in _SKILL.format(name=name, description=description, id=record_id).split("\n"):
            yield f"{name} {line}\n"


def _slug(title: str) -> str:
    unaccented = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", unaccented.lower()))[:_LONGEST_NAME].rstrip("-")


def _yaml_string(text: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text)
    # Claude Code ends the front matter at three hyphens, even inside a string.
    line = re.sub("-{3,}", "-", " ".join(printable.split()))
    return json.dumps(line[:_LONGEST_DESCRIPTION], ensure_ascii=False)
