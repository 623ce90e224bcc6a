from scribe.core.schemas import Output, Page, Timestamp
from scribe.options.schemas import Options


class NotificationOptions(Options):
    section = "notifications"

    mail_shares: bool = False
    """Mail me when something is shared with me."""
    mail_tasks_due: bool = False
    """Mail me each morning on which tasks are due or overdue."""


class Notice(Output):
    id: int
    message: str
    record_id: int | None
    kind: str | None
    title: str | None
    path: str | None
    created_at: Timestamp
    is_read: bool


class Bell(Page[Notice]):
    unread: int
