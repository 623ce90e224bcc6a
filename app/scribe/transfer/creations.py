"""The fields of each kind. They are those of its create operation, so a new kind needs nothing here."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from scribe.core.operations import Operation
from scribe.records.kinds import Kind
from scribe.records.schemas import RecordCreate

_by_result: dict[type, type[RecordCreate]] = {}


def learn_creations(operations: Iterable[Operation]) -> None:
    for operation in operations:
        if operation.status == 201 and issubclass(operation.arguments, RecordCreate):
            _by_result.setdefault(operation.result, operation.arguments)


def creation_of(kind: Kind[Any, Any]) -> type[RecordCreate]:
    return _by_result[kind.schema]


@cache
def reference_fields(kind: Kind[Any, Any]) -> list[str]:
    """Those that hold the ids of other records, the project aside."""
    lists = {name for name in creation_of(kind).model_fields if is_list_of_ids(name)}
    return sorted(kind.record_relations | lists | {"superseded_by"})


def is_list_of_ids(field: str) -> bool:
    return field.endswith("_ids") or field == "blocked_by"


@cache
def own_fields(kind: Kind[Any, Any]) -> list[str]:
    """What it has besides title, body, tags and ids."""
    others = {*RecordCreate.model_fields, *reference_fields(kind), *kind.relations}
    return [name for name in creation_of(kind).model_fields if name not in others]
