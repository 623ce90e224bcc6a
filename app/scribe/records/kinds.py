"""What a kind of record tells the spine about itself."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import Label
from sqlmodel import Session

from scribe.core.call import Call
from scribe.core.errors import Invalid
from scribe.index.chunks import Passage
from scribe.records.models import Detail, Record
from scribe.records.schemas import FullRecord

_kinds: dict[str, Kind[Any, Any]] = {}


@dataclass(frozen=True)
class Entry[DetailT: Detail]:
    """A record with its kind's row."""

    record: Record
    detail: DetailT


class Kind[DetailT: Detail, SchemaT: FullRecord]:
    """Subclass it, override what differs, and make one instance, which registers it."""

    name: str
    schema: type[SchemaT]
    detail: type[DetailT]
    """Its table, or `Detail` itself for a kind with no fields of its own."""
    unversioned: frozenset[str] = frozenset()
    """Detail columns that change without raising the version, and that history does not keep."""
    is_movable = True
    """Whether a record of this kind may change projects."""
    incidental: frozenset[str] = frozenset()
    """Fields of its content in which two records may differ and still be duplicates."""

    def __init__(self) -> None:
        _kinds[self.name] = self
        self.has_table = self.detail is not Detail
        columns = self.detail.columns() if self.has_table else []
        self.fields = {column.name for column in columns} - {"id"}
        targets = {key.parent.name: key.target_fullname for column in columns for key in column.foreign_keys}
        self.relations = targets.keys() - {"id"}
        self.record_relations = {name for name in self.relations if targets[name] == "records.id"}

    def passages(self, db: Session, entry: Entry[DetailT]) -> list[Passage]:
        """All the text that the record is searched by."""
        return [Passage(entry.record.body, entry.record.title)]

    def check(self, call: Call, entry: Entry[DetailT]) -> None:
        """Refuse, or complete, a new or changed record. Every way of writing one comes through here."""

    def assign(self, call: Call, entry: Entry[DetailT], values: dict[str, Any]) -> None:
        """Store those of `values` that are rows of other tables. The spine has set the columns."""

    def related(self, call: Call, entry: Entry[DetailT]) -> dict[str, Any]:
        """The fields of the public schema that are not columns, as the caller may see them."""
        return {}

    def marks(self, user_id: int) -> Iterable[Label[Any]]:
        """Such fields as SQL over `Record` and the detail table, so that lists can have them too."""
        return ()

    def references(self, db: Session, entry: Entry[DetailT]) -> dict[str, Any]:
        """Its relations to other rows. A change to them raises the version, though history does not keep them."""
        return entry.detail.model_dump(include=self.relations - self.unversioned)

    def tells_apart(self, call: Call, new: Entry[DetailT], old: Entry[DetailT]) -> bool:
        """Whether `new` is no duplicate of `old`, however alike they read."""
        return False

    def content(self, db: Session, entry: Entry[DetailT]) -> dict[str, Any]:
        """What a version keeps, as JSON that an update could be given. It holds no ids of other records."""
        detail = entry.detail.model_dump(include=self.fields - self.relations - self.unversioned)
        content: dict[str, Any] = to_jsonable_python(
            entry.record.model_dump(include={"title", "body", "tags"}) | detail
        )
        return content

    def label(self, entry: Entry[DetailT]) -> str:
        """What a menu calls it."""
        return self.name

    def brief(self, db: Session, entry: Entry[DetailT]) -> str:
        """Text for a menu to give after the title, if there is room."""
        return ""

    def load(self, db: Session, record: Record) -> Entry[DetailT]:
        if not self.has_table:
            return Entry(record, self.detail(id=record.id))
        return Entry(record, db.get_one(self.detail, record.id, populate_existing=True))


def kind_of(record: Record) -> Kind[Any, Any]:
    return _kinds[record.kind]


def kind_named(name: str, field: str) -> Kind[Any, Any]:
    if name not in _kinds:
        raise Invalid(f"{field}: is not a kind of record; the kinds are {', '.join(sorted(_kinds))}.")
    return _kinds[name]
