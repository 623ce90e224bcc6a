"""Lists of named things that admins keep for the whole instance."""

from dataclasses import dataclass

from sqlalchemy import func
from sqlmodel import Session, select

from scribe.core.database import lock
from scribe.core.errors import Conflict, Invalid, NotFound
from scribe.core.schemas import Done, Page
from scribe.records.models import Area, Catalogued
from scribe.records.schemas import CatalogueEntry, EntryCreate, EntryUpdate


@dataclass(frozen=True)
class Catalogue[RowT: Catalogued]:
    table: type[RowT]
    noun: str

    def listing(self, db: Session) -> Page[CatalogueEntry]:
        items = list(
            map(CatalogueEntry.model_validate, db.exec(select(self.table).order_by(func.lower(self.table.name))))
        )
        return Page[CatalogueEntry](items=items, total=len(items))

    def named(self, db: Session, name: str, field: str = "") -> RowT:
        if row := self._find(db, name):
            return row
        known = ", ".join(entry.name for entry in self.listing(db).items)
        raise Invalid(f"{field or self.noun}: {name} is not one of the shared {self.noun}s: {known}.")

    def create(self, db: Session, args: EntryCreate) -> CatalogueEntry:
        self._require_free(db, args.name)
        row = self.table(**args.model_dump())
        db.add(row)
        db.flush()
        return CatalogueEntry.model_validate(row)

    def update(self, db: Session, args: EntryUpdate) -> CatalogueEntry:
        row = self._with_id(db, args.id)
        if args.name:
            self._require_free(db, args.name, row)
            row.name = args.name
        if "description" in args.model_fields_set:
            row.description = args.description or ""
        return CatalogueEntry.model_validate(row)

    def delete(self, db: Session, row_id: int) -> Done:
        db.delete(self._with_id(db, row_id))
        return Done()

    def _with_id(self, db: Session, row_id: int) -> RowT:
        if row := db.get(self.table, row_id):
            return row
        raise NotFound(f"There is no {self.noun} with id {row_id}. List them.")

    def _find(self, db: Session, name: str) -> RowT | None:
        return db.exec(select(self.table).where(func.lower(self.table.name) == func.lower(name.strip()))).first()

    def _require_free(self, db: Session, name: str, unless: RowT | None = None) -> None:
        lock(db, f"{self.noun}s")
        if (taken := self._find(db, name)) and taken is not unless:
            raise Conflict(f"The {self.noun} {taken.name} already exists. Choose another name.")


AREAS = Catalogue(Area, "area")
