from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from scribe.core.schemas import UNSTORABLE, Id, Input, Output, Reply

EventName = Literal[
    "session_start", "agent_start", "prompt", "tool", "tool_failed", "turn_end", "compacted", "session_end"
]
_OR_EMPTY = BeforeValidator(lambda value: "" if value is None else value)
Name = Annotated[str, Field(max_length=200), _OR_EMPTY]
Location = Annotated[str, Field(max_length=4096), _OR_EMPTY]


def _storable(value: Any) -> Any:
    if isinstance(value, dict):
        return {_storable(name): _storable(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(_storable, value))
    return UNSTORABLE.sub("\ufffd", value) if isinstance(value, str) else value


class Reported(Input):
    """Nobody could mend a refused event, so stray bytes are replaced, and a newer plugin's fields are ignored."""

    model_config = ConfigDict(extra="ignore")

    @model_validator(mode="before")
    @classmethod
    def _replace_stray_bytes(cls, fields: Any) -> Any:
        return _storable(fields)


class RepoReport(Reported):
    remote: Location = ""
    root: Location = ""
    """The main working tree."""
    worktree: Location = ""
    """The checkout that paths are relative to, if that is not `root`."""
    branch: Location = ""


class ToolReport(Reported):
    name: Name
    use_id: Name = ""
    input: dict[str, Any] = {}

    def text(self, *fields: str) -> str:
        """The first of these inputs that is text."""
        return next((value for name in fields if isinstance(value := self.input.get(name), str)), "")


class HookEvent(Reported):
    event: EventName
    session_id: str = Field(min_length=1, max_length=200)
    agent_id: Name = ""
    cwd: Location = ""
    repo: RepoReport | None = None
    machine: Name = ""
    """Tells apart folders that have no remote."""
    source: Name = ""
    """Of `session_start`: startup, resume, compact or clear. Of `compacted`: compact, if that came first."""
    text: Annotated[str, _OR_EMPTY] = ""
    """The prompt, the error, the last answer or the summary."""
    tool: ToolReport | None = None
    event_id: Name = ""
    can_hold: bool = True
    """False when the command will run whatever the answer."""
    lost: list[Name] = Field(default=[], max_length=100)
    """Earlier events whose answers never reached Claude, so that their records do not count as seen."""


class Offered(Output):
    id: int
    kind: str
    title: str
    reason: str


class HookReply(Reply):
    context: str = ""
    """Text for Claude."""
    records: list[Offered] = []
    hold: str | None = None
    """The text with which to refuse this command once."""
    hold_programs: list[str] = []
    """The only commands for which the plugin waits."""
    moment_tools: list[str] = []
    """Further tools for the plugin to report, since they reach a moment."""


class EnterProject(Input):
    project_id: Id | None = None
    """Defaults to this session's project."""


class Primer(Reply):
    project_id: int
    primer: str
