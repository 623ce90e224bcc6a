from typing import Any

from sqlalchemy import Index
from sqlmodel import Field

from scribe.core.tables import Table, json_object, part_of, pointer_to, text_list


class Origin(Table, table=True):
    """Where an imported record came from, and what the import last wrote."""

    __tablename__ = "origins"
    __table_args__ = (
        Index("origins_identity_idx", "identity", postgresql_using="hash"),
        Index("origins_link_names_idx", "link_names", postgresql_using="gin", postgresql_with={"fastupdate": "off"}),
    )

    record_id: int = part_of("records", primary_key=True)
    user_id: int = part_of("users")
    project_id: int | None = pointer_to("records", index=True)
    """What it was imported into. Importing it into another project makes another record."""
    format: str = ""
    label: str = ""
    identity: str
    digest: str = Field(default="", index=True)
    version: int = 1
    """A record that is past this version has been edited in Scribe."""
    is_tied: bool = False
    """Whether all its references to other records have been made."""
    link_names: list[str] = text_list()
    properties: dict[str, Any] = json_object()
