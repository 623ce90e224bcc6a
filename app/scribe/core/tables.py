"""The base class and column types of every table."""

from datetime import UTC, datetime
from typing import Any, ClassVar, Literal

import sqlalchemy
from sqlalchemy import Column, Text
from sqlalchemy.dialects.postgresql import ARRAY, JSONB
from sqlmodel import Field, SQLModel

SQLModel.metadata.naming_convention = {
    "pk": "%(table_name)s_pkey",
    "fk": "%(table_name)s_%(column_0_name)s_fkey",
    "uq": "%(table_name)s_%(column_0_N_name)s_key",
    "ix": "%(table_name)s_%(column_0_N_name)s_idx",
    "ck": "%(table_name)s_%(constraint_name)s_check",
}

_durability: dict[str, str] = {}


class Table(SQLModel):
    durability: ClassVar[Literal["kept", "derived", "transient"]] = "kept"
    """Backups hold the `kept` tables. `derived` ones are rebuilt from them, and `transient` ones start empty."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__()
        _durability[str(cls.__tablename__)] = cls.durability

    @classmethod
    def columns(cls) -> list[Column[Any]]:
        return list(SQLModel.metadata.tables[str(cls.__tablename__)].columns)


def kept_tables() -> list[sqlalchemy.Table]:
    """Those that a backup holds, each after the ones that it refers to."""
    return [table for table in SQLModel.metadata.sorted_tables if _durability[table.name] == "kept"]


def now() -> datetime:
    return datetime.now(UTC)


def serial() -> Any:
    """A generated primary key. Annotate it `int`: it is None only until the row is flushed."""
    return Field(default=None, primary_key=True)


def part_of(table: str, **options: Any) -> Any:
    """A reference to a row that this one is deleted with."""
    return Field(foreign_key=f"{table}.id", ondelete="CASCADE", **options)


def pointer_to(table: str, **options: Any) -> Any:
    """An optional reference, cleared when its target is deleted."""
    return Field(default=None, foreign_key=f"{table}.id", ondelete="SET NULL", **options)


def text_list() -> Any:
    """Assign a new list to change it: SQLAlchemy does not notice changes in place."""
    return Field(default_factory=list, sa_type=ARRAY(Text))


def json_list() -> Any:
    return Field(default_factory=list, sa_type=JSONB)


def json_object() -> Any:
    return Field(default_factory=dict, sa_type=JSONB)
