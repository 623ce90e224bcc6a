"""The base classes and field types of what operations take and return."""

import re
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    AnyHttpUrl,
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    WithJsonSchema,
    field_validator,
)

MAX_ID = 2**31 - 1
MAX_TEXT_BYTES = 2**20
_MOST_NESTING = 200
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def _one_line(text: str) -> str:
    if not (line := " ".join(text.split())):
        raise ValueError("must not be blank")
    return line


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    return text


def _within_limit(text: str) -> str:
    if len(text.encode(errors="replace")) > MAX_TEXT_BYTES:
        raise ValueError("is over the limit of 1 MB; split it into several records")
    return text


def _web_address(text: str) -> str:
    url = AnyHttpUrl(text.strip())
    if url.username or url.password or url.query or url.fragment:
        raise ValueError("must have no user, password, query or fragment")
    return str(url).rstrip("/")


Id = Annotated[int, Field(ge=1, le=MAX_ID)]
Offset = Annotated[int, Field(ge=0, le=MAX_ID)]
Line = Annotated[str, Field(max_length=500), AfterValidator(_one_line)]
Paragraph = Annotated[str, Field(max_length=4000)]
Text = Annotated[str, AfterValidator(_within_limit)]
FilledText = Annotated[Text, AfterValidator(_not_blank)]
WebAddress = Annotated[str, Field(max_length=500), AfterValidator(_web_address)]
"""An http or https URL, without its final slash."""
Timestamp = Annotated[
    datetime,
    PlainSerializer(lambda at: at.astimezone(UTC).isoformat("T", "seconds").replace("+00:00", "Z"), when_used="json"),
    WithJsonSchema({"type": "string", "format": "date-time"}),
]


def _require_storable(value: Any, depth: int = 0) -> None:
    if depth > _MOST_NESTING:
        raise ValueError(f"is nested over the limit of {_MOST_NESTING} levels")
    match value:
        case str() if UNSTORABLE.search(value):
            raise ValueError("holds a NUL character or half of a surrogate pair; remove it")
        case list() | dict():
            for item in [*value, *value.values()] if isinstance(value, dict) else value:
                _require_storable(item, depth + 1)


class Input(BaseModel):
    """An operation's arguments. A field's docstring is its description in OpenAPI and MCP."""

    # MCP clients send a string of digits as a number. Building each model when first used halves the start.
    model_config = ConfigDict(
        defer_build=True, extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False, use_attribute_docstrings=True
    )

    @field_validator("*")
    @classmethod
    def _refuse_unstorable(cls, value: Any) -> Any:
        _require_storable(value)
        return value

    def given(self) -> dict[str, Any]:
        """The fields that the caller named, null ones included, as plain data."""
        return self.model_dump(include=self.model_fields_set)


class NoArguments(Input):
    pass


class ById(Input):
    id: Id


class Paged(Input):
    limit: int = Field(default=25, ge=1, le=200)
    offset: Offset = 0


class Output(BaseModel):
    model_config = ConfigDict(
        defer_build=True,
        from_attributes=True,
        json_schema_serialization_defaults_required=True,
        use_attribute_docstrings=True,
    )


class Reply(Output):
    """What an operation returns."""

    notices: list[str] = []
    """Things that the caller should know, such as a redacted credential."""


class Done(Reply):
    ok: bool = True


class Page[ItemT](Reply):
    model_config = ConfigDict(use_attribute_docstrings=False)  # looking for the source of each `Page[…]` is slow

    items: list[ItemT]
    total: int
