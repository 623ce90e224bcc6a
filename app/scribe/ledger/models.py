from datetime import datetime

from sqlalchemy import Index, UniqueConstraint
from sqlmodel import Field

from scribe.core.tables import Table, part_of, pointer_to, serial


class Ledger(Table, table=True):
    """One project's share of one repository."""

    __tablename__ = "ledgers"
    __table_args__ = (UniqueConstraint("project_id", "repository"),)

    id: int = serial()
    project_id: int = part_of("records")
    repository: str
    commit: str = ""
    scanned_at: datetime | None = None
    is_queued: bool = False
    problem: str = ""
    """Why the forge could not be scanned the last time."""


class Scanner(Table, table=True):
    """Someone who has scanned into a ledger, and so agreed that their forge connection keeps it in step."""

    __tablename__ = "scanners"

    ledger_id: int = part_of("ledgers", primary_key=True)
    user_id: int = part_of("users", primary_key=True, index=True)


class ScannedFile(Table, table=True):
    __tablename__ = "scanned_files"

    ledger_id: int = part_of("ledgers", primary_key=True)
    path: str = Field(primary_key=True)
    blob: str
    problem: str = ""


class Shape(Table, table=True):
    __tablename__ = "shapes"
    __table_args__ = (Index("shapes_place_idx", "ledger_id", "path"),)

    id: int = serial()
    ledger_id: int = part_of("ledgers")
    path: str
    symbol: str
    sort: str
    line: int
    last_line: int
    code: str
    """Its beginning, if it is long."""
    fingerprint: str
    sketch: str
    """In hexadecimal."""
    found_in: str
    """The commit."""
    lost_in: str | None = None
    """A classified shape is kept after it has gone, in case it turns up elsewhere."""
    status: str = "unclassified"
    snippet_id: int | None = pointer_to("records", index=True)
    merged_snippet_id: int | None = pointer_to("records", index=True)
    """Its snippet before that was merged into another."""
    reason: str = ""
    classified_fingerprint: str | None = None
