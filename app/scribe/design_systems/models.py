from typing import Any

from scribe.core.tables import Table, json_list, part_of, pointer_to
from scribe.records.models import Detail


class DesignSystemDetail(Detail, table=True):
    __tablename__ = "design_systems"

    parent_id: int | None = pointer_to("records", index=True)
    tokens: list[dict[str, Any]] = json_list()
    """Its own, without those that it inherits."""


class ProjectDesign(Table, table=True):
    """The design system that a project uses."""

    __tablename__ = "project_designs"

    project_id: int = part_of("records", primary_key=True)
    design_system_id: int = part_of("records", index=True)
