"""Tool definitions and replies in as few characters as will do: they are paid for in Claude's context."""

import json
from collections.abc import Iterator
from typing import Any

from fastmcp.utilities.json_schema import dereference_refs
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from scribe.core.schemas import MAX_ID

MAX_REPLY_CHARACTERS = 40_000
_EMPTY: tuple[Any, ...] = (None, "", [], {})
# The server enforces these, and says so when one is broken.
_UNSAID = {"title", "additionalProperties", "minimum", "minLength", "maxLength", "maxItems"}


def tool_schema(model: type[BaseModel], *, null_clears: bool) -> dict[str, Any]:
    """Null is only mentioned where it means something other than leaving the field out."""
    schema = _compact_schema(dereference_refs(model.model_json_schema(by_alias=False)))
    schema.pop("description", None)
    for name, field in schema["properties"].items():
        means_something = null_clears or name == "project_id" or name in schema.get("required", [])
        if isinstance(field.get("type"), list) and not means_something:
            field["type"] = field["type"][0]
            if "enum" in field:
                field["enum"].remove(None)
    return schema


def _compact_schema(schema: dict[str, Any]) -> dict[str, Any]:
    match schema.get("anyOf"):
        case [{"type": str(kind)} as option, {"type": "null"}]:
            schema = option | {key: schema[key] for key in schema if key != "anyOf"} | {"type": [kind, "null"]}
            if "enum" in schema:
                schema["enum"] = [*schema["enum"], None]
    compact = {
        key: value
        for key, value in schema.items()
        if key not in _UNSAID and value != MAX_ID and not (key == "default" and not value)
    }
    if "properties" in compact:
        compact["properties"] = {name: _compact_schema(field) for name, field in compact["properties"].items()}
    if "items" in compact:
        compact["items"] = _compact_schema(compact["items"])
    return compact


def tool_reply(result: BaseModel | dict[str, Any], offset: int = 0) -> str:
    """Compact JSON without empty fields, cut to the limit with a notice if need be. Its body begins at `offset`."""
    reply = _without_empty(to_jsonable_python(result))
    cut: set[str] = set()
    notices = reply.get("notices", [])
    while len(text := _dump(reply)) > MAX_REPLY_CHARACTERS:
        holder, name = max(_shortenable(reply), key=lambda found: len(_dump(found[0][found[1]])))
        holder[name] = holder[name][: len(holder[name]) * 3 // 4]
        if name == "body" and "id" in holder:
            holder["next_offset"] = offset + len(holder[name])
        cut.add(name)
        reply["notices"] = [*notices, f"Cut short to fit the reply: {', '.join(sorted(cut))}. Ask for less at a time."]
    return text


def _dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _without_empty(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _without_empty(item) for name, item in value.items() if item not in _EMPTY}
    if isinstance(value, list):
        return [_without_empty(item) for item in value]
    return value


def _shortenable(holder: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
    for name, value in holder.items():
        if isinstance(value, dict):
            yield from _shortenable(value)
        elif isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
            yield from _shortenable(value[0])
        elif isinstance(value, str | list):
            yield holder, name
