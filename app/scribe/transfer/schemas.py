from typing import Any, Literal

from scribe.core.schemas import Id, Input, Line, Output, Paragraph, Reply
from scribe.projects.schemas import Remote

Outcome = Literal["created", "updated", "unchanged", "skipped"]


class ImportRequest(Input):
    name: Line
    """Of the file or folder. Its ending tells a file's format."""
    project_id: Id | None = None
    dry_run: bool = False
    redact: bool = True
    all_markdown: bool = False
    """Take a repository's other Markdown files too, as notes."""
    source: Paragraph = ""
    """Tells this folder from others of its name, when it is imported again."""
    remote: Remote | None = None
    """Of the repository that it is in, which then stands for `source`."""
    subpath: Paragraph = ""
    """Where in that repository."""
    personal: bool = False
    """Instructions are the user's own, and become global rules."""


class Item(Output):
    """What became of one file, section or issue."""

    source: str
    outcome: Outcome
    id: int | None = None
    kind: str | None = None
    title: str | None = None
    reason: str = ""
    redacted: list[str] = []
    """The format of each credential that was taken out."""
    needs_cue: bool = False


class Remark(Output):
    source: str
    text: str


class Progress(Output):
    """One line of an import's reply. What it lists has been committed."""

    stage: Literal["reading", "linking", "finished", "failed"]
    done: int = 0
    total: int = 0
    items: list[Item] = []
    remarks: list[Remark] = []
    error: str = ""


class ExportRequest(Input):
    format: Literal["vault", "json"] = "vault"


class RuleExportRequest(Input):
    project_id: Id | None = None
    """Without it, the caller's global rules."""


class Imported(Reply):
    source: str | None
    """The file that the record was imported from, if it was."""
    properties: dict[str, Any]
    """Aliases, and whatever else the file said that Scribe has no field for."""
