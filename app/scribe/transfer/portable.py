"""A record as an export holds it. Ids are those of the store that it came from."""

from typing import Any

from pydantic import AwareDatetime

from scribe.core.schemas import Id, Input, Offset
from scribe.transfer.adoption import Adoption
from scribe.transfer.drafts import DraftLog, Shelf

FORMAT_VERSION = 1


class Portable(Input):
    id: Id
    kind: str
    created_at: AwareDatetime
    updated_at: AwareDatetime
    project_id: Id | None = None
    fields: dict[str, Any] = {}
    references: dict[str, Id | list[Id]] = {}
    related: list[Id] = []
    pins: dict[str, Id] = {}
    logs: list[DraftLog] = []
    shelf: Shelf | None = None
    adoption: Adoption | None = None
    order_index: Offset | None = None
    link_names: list[str] = []
    properties: dict[str, Any] = {}

    def plain(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)
