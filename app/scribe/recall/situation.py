"""What an event says that Claude is doing, in the terms that records are matched by."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

from sqlalchemy import and_, or_
from sqlmodel import col

from scribe.core.call import Call
from scribe.index.query import Query
from scribe.recall.place import Place
from scribe.recall.schemas import HookEvent, ToolReport
from scribe.records.filters import Condition, in_project
from scribe.records.models import Record
from scribe.rules.cues import Write
from scribe.rules.shell import Command, simple_commands

Surface = Literal["prompt", "command", "write", "failure"]

_WRITING_TOOLS = {"Write", "Edit", "NotebookEdit"}
_SHELL_TOOLS = {"Bash", "PowerShell"}
# Embedding takes time in proportion to length, and the start says most.
_EMBEDDED_CHARACTERS = {"prompt": 600, "command": 300, "write": 400, "failure": 400}


@dataclass(frozen=True)
class Situation:
    surface: Surface
    project_id: int | None
    """The project that the caller has bound to the repository."""
    scope: Condition
    """The records that may be offered unasked."""
    query: Query
    commands: list[Command] = field(default_factory=list)
    writes: list[Write] = field(default_factory=list)


def situation_of(call: Call, event: HookEvent, place: Place, project_id: int | None) -> Situation | None:
    """None if the event calls for no menu."""

    def on(surface: Surface, text: str) -> Situation:
        query = Query(call.db, text, embedded_characters=_EMBEDDED_CHARACTERS[surface])
        return Situation(surface, project_id, offerable(call.user.id, project_id), query)

    tool = event.tool
    if event.event in ("prompt", "tool_failed") and event.text.strip():
        return on("prompt" if event.event == "prompt" else "failure", event.text)
    if event.event != "tool" or tool is None:
        return None
    if tool.name in _SHELL_TOOLS and (script := tool.text("command")):
        return replace(on("command", f"{tool.text('description')}\n{script}"), commands=simple_commands(script))
    if path := written_path(tool):
        write = Write(place.relative(path), tool.text("content", "new_string", "new_source"))
        return replace(on("write", f"{write.path}\n{write.content}"), writes=[write])
    return None


def written_path(tool: ToolReport | None) -> str:
    return tool.text("file_path", "notebook_path") if tool and tool.name in _WRITING_TOOLS else ""


@lru_cache(maxsize=1024)
def offerable(user_id: int, project_id: int | None) -> Condition:
    """Binding is the consent: merely sharing a record with someone puts no text into their session."""
    own = and_(col(Record.owner_id) == user_id, in_project(None))
    return or_(own, in_project(project_id)) if project_id else own
