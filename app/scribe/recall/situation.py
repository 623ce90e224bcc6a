"""What an event says that Claude is doing, in the terms that records are matched by."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

from sqlalchemy import and_, or_
from sqlmodel import col

from scribe.core.call import Call
from scribe.index.query import Query
from scribe.recall.moments import Reached, at_commands, at_prompt, at_tool
from scribe.recall.place import Place
from scribe.recall.schemas import HookEvent, ToolReport
from scribe.recall.tuning import RecallOptions, Surface, SurfaceTuning
from scribe.records.access import not_superseded
from scribe.records.filters import Condition, in_project
from scribe.records.models import Record
from scribe.rules.cues import Write
from scribe.rules.matching import RuleIndex, rules_in
from scribe.rules.shell import Command, simple_commands
from scribe.rules.shell_writes import shell_writes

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
    rules: RuleIndex
    query: Query
    commands: list[Command] = field(default_factory=list)
    writes: list[Write] = field(default_factory=list)
    read_path: str = ""
    """On the `read` surface: the file, relative to its checkout."""
    error: str = ""
    plan: str = ""
    """On the `moment` surface: a plan that has just been made."""
    moments: Reached = field(default_factory=dict)
    is_priming: bool = False
    """Whether a project's primer goes with the menu."""

    @classmethod
    def at(cls, call: Call, project_id: int | None, options: RecallOptions) -> Situation:
        """One in which nothing has happened yet, to derive others from."""
        scope = offerable(call.user.id, project_id)
        return cls("moment", project_id, scope, options, rules_in(call.db, call.user.id, scope), Query(call.db, ""))

    def on(self, surface: Surface, text: str = "", **fields: Any) -> Situation:
        query = Query(self.query.db, text, embedded_characters=_EMBEDDED_CHARACTERS.get(surface))
        return replace(self, surface=surface, query=query, **fields)

    @cached_property
    def tuning(self) -> SurfaceTuning:
        return self.options.on(self.surface)

    @cached_property
    def cued(self) -> dict[int, str]:
        """The rules and lessons whose exact cues match, each with the reason."""
        cues = self.rules.cues
        return dict(
            chain(*map(cues.at_command, self.commands), *map(cues.at_write, self.writes), cues.at_error(self.error))
        )

    @cached_property
    def rule_scores(self) -> dict[int, float]:
        """For those that are cued, and those that come closest in meaning."""
        if not self.rules.meaning or self.query.vector is None:
            return {}
        return self.rules.meaning.scores(self.query.text, self.query.vector, self.cued.keys())


def situations_of(event: HookEvent, place: Place, base: Situation) -> list[Situation]:
    """An event can be several things at once, such as a command, a write and a moment."""
    if event.event == "prompt" and event.text.strip():
        found, reached = [base.on("prompt", event.text)], at_prompt(event.text)
    elif event.event == "tool_failed" and event.text.strip():
        found, reached = [base.on("failure", event.text, error=event.text)], {"debugging": "a command failed"}
    elif event.event == "tool" and (tool := event.tool):
        found = _of_tool(tool, place, base)
        reached = at_tool(f"Skill:{tool.text('skill')}" if tool.name == "Skill" else tool.name, base.options)
        reached |= at_commands(found[0].commands if found else (), base.options)
    else:
        return []
    return [*found, base.on("moment", moments=reached)] if reached else found


def _of_tool(tool: ToolReport, place: Place, base: Situation) -> list[Situation]:
    found, writes = [], []
    if tool.name in _SHELL_TOOLS and (script := tool.text("command")):
        found.append(base.on("command", f"{tool.text('description')}\n{script}", commands=simple_commands(script)))
        writes = shell_writes(script)
    elif path := written_path(tool):
        writes = [Write(path, tool.text("content", "new_string", "new_source"))]
    elif tool.name == "ExitPlanMode":
        found.append(base.on("moment", plan=tool.text("plan")))
    elif tool.name == "Read" and (path := tool.text("file_path")):
        found.append(base.on("read", path, read_path=place.relative(path)))
    if writes := [Write(place.relative(write.path), write.content) for write in writes]:
        longest = max(writes, key=lambda write: len(write.content))
        found.append(base.on("write", f"{longest.path}\n{longest.content}", writes=writes))
    return found


def written_path(tool: ToolReport | None) -> str:
    return tool.text("file_path", "notebook_path") if tool and tool.name in _WRITING_TOOLS else ""


@lru_cache(maxsize=1024)
def offerable(user_id: int, project_id: int | None) -> Condition:
    """Binding is the consent: merely sharing a record with someone puts no text into their session."""
    own = and_(col(Record.owner_id) == user_id, in_project(None))
    return and_(or_(own, in_project(project_id)) if project_id else own, not_superseded(user_id))
