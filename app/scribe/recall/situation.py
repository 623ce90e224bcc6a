"""What an event says that Claude is doing, in the terms that records are matched by."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from sqlalchemy import and_, or_
from sqlmodel import col

from scribe.core.call import Call
from scribe.index.query import Query
from scribe.recall.place import Place
from scribe.recall.schemas import HookEvent, ToolReport
from scribe.recall.tuning import RecallOptions, Surface, SurfaceTuning
from scribe.records.filters import Condition, in_project
from scribe.records.models import Record
from scribe.rules.cues import Write
from scribe.rules.matching import RuleMatch, match_rules
from scribe.rules.shell import Command, simple_commands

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
    options: RecallOptions
    user_id: int
    query: Query
    commands: list[Command] = field(default_factory=list)
    writes: list[Write] = field(default_factory=list)
    read_path: str = ""
    """On the `read` surface: the file, relative to its checkout."""

    @property
    def tuning(self) -> SurfaceTuning:
        return self.options.on(self.surface)

    @cached_property
    def matches(self) -> list[RuleMatch]:
        return match_rules(self.user_id, self.scope, self.query, self.commands, self.writes)


def situations_of(
    call: Call, event: HookEvent, place: Place, project_id: int | None, options: RecallOptions
) -> list[Situation]:
    """Those on surfaces that are switched on."""

    def on(surface: Surface, text: str) -> Situation:
        query = Query(call.db, text, embedded_characters=_EMBEDDED_CHARACTERS.get(surface))
        return Situation(surface, project_id, offerable(call.user.id, project_id), options, call.user.id, query)

    tool, found = event.tool, []
    if event.event in ("prompt", "tool_failed") and event.text.strip():
        found.append(on("prompt" if event.event == "prompt" else "failure", event.text))
    elif event.event == "tool" and tool:
        if tool.name in _SHELL_TOOLS and (script := tool.text("command")):
            found.append(
                replace(on("command", f"{tool.text('description')}\n{script}"), commands=simple_commands(script))
            )
        elif path := written_path(tool):
            write = Write(place.relative(path), tool.text("content", "new_string", "new_source"))
            found.append(replace(on("write", f"{write.path}\n{write.content}"), writes=[write]))
        elif tool.name == "Read" and (path := tool.text("file_path")):
            found.append(replace(on("read", path), read_path=place.relative(path)))
    return [situation for situation in found if situation.tuning.enabled]


def written_path(tool: ToolReport | None) -> str:
    return tool.text("file_path", "notebook_path") if tool and tool.name in _WRITING_TOOLS else ""


@lru_cache(maxsize=1024)
def offerable(user_id: int, project_id: int | None) -> Condition:
    """Binding is the consent: merely sharing a record with someone puts no text into their session."""
    own = and_(col(Record.owner_id) == user_id, in_project(None))
    return or_(own, in_project(project_id)) if project_id else own
