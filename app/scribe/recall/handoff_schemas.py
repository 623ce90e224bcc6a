from scribe.core.schemas import Id, Output, Paged, Timestamp
from scribe.options.schemas import Options
from scribe.records.schemas import Reference


class HandoffOptions(Options):
    section = "handoffs"

    enabled: bool = True
    """Whether a session's last answer and summary are kept for the next."""


class HandoffList(Paged):
    project_id: Id | None = None


class KeptHandoff(Output):
    id: int
    project_id: int
    branch: str
    summary: str
    answer: str
    task: Reference | None
    """The task that the session held."""
    updated_at: Timestamp
