from functools import cache
from typing import Annotated, ClassVar
from zoneinfo import available_timezones

from pydantic import AfterValidator, ConfigDict, Field

from scribe.core.schemas import Input

_zones = cache(available_timezones)


class Options(Input):
    """A section of settings. Every field has a default."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    section: ClassVar[str]


def _known_zone(name: str) -> str:
    if name != "UTC" and name not in _zones():
        raise ValueError("is not an IANA time zone, such as Europe/Berlin")
    return name


class General(Options):
    section = "general"

    time_zone: Annotated[str, AfterValidator(_known_zone)] = "UTC"
    """Decides when a day begins, for due dates and recurrence."""
    trash_days: int = Field(default=30, ge=1, le=3650)
    """How long a deleted record stays in the trash."""
