"""Keeping a ledger's shapes in step with the code, without losing their classifications."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable
from typing import Any

from sqlalchemy import Text, any_, insert, literal
from sqlalchemy.dialects.postgresql import ARRAY
from sqlmodel import Session, col, select

from scribe.core.redaction import redact
from scribe.ledger.exclusions import looks_generated
from scribe.ledger.models import Ledger, ScannedFile, Shape
from scribe.ledger.schemas import Problem, ScanReport, SourceFile
from scribe.syntax.definitions import Definition, Parsed
from scribe.syntax.languages import Language, language_of
from scribe.syntax.sketches import SketchIndex, sketch

_LONGEST_CODE = 4000

_STILL_THE_SAME = 0.7
_CLASSIFICATION = {"status", "snippet_id", "merged_snippet_id", "reason", "classified_fingerprint"}

Pairs = list[tuple[Shape, Any]]


class Entries:
    def __init__(self, db: Session, ledger: Ledger, commit: str, report: ScanReport) -> None:
        self._db, self._ledger_id, self._commit, self._report = db, ledger.id, commit, report

    def blobs(self) -> dict[str, str]:
        """What was last read at each path."""
        return dict(
            self._db.exec(
                select(ScannedFile.path, ScannedFile.blob).where(ScannedFile.ledger_id == self._ledger_id)
            ).all()
        )

    def drop(self, paths: Collection[str]) -> None:
        for shape in self._rows(Shape, paths):
            self._lose(shape)
        for file in self._rows(ScannedFile, paths):
            self._db.delete(file)

    def read(self, files: list[SourceFile]) -> None:
        paths = [file.path for file in files]
        scanned = {file.path: file for file in self._rows(ScannedFile, paths)}
        known = defaultdict(list)
        for shape in self._rows(Shape, paths):
            known[shape.path].append(shape)
        new: list[dict[str, Any]] = []
        for file in files:
            row = scanned.setdefault(file.path, ScannedFile(ledger_id=self._ledger_id, path=file.path, blob=""))
            row.blob, row.problem = file.blob, self._read(file, known[file.path], new)
            self._db.add(row)
            if row.problem:
                self._report.problems.append(Problem.model_validate(row))
        if new:
            self._db.connection().execute(insert(Shape), new)
        self._report.added += len(new)

    def follow_moves(self) -> None:
        """Give the classification of each shape that has gone to the one that it has become."""
        own = select(Shape).where(Shape.ledger_id == self._ledger_id).order_by(col(Shape.id))
        lost = list(self._db.exec(own.where(col(Shape.lost_in).is_not(None))))
        if not lost:
            return
        unclassified = own.where(Shape.status == "unclassified")
        same_code = col(Shape.fingerprint) == any_(literal([shape.fingerprint for shape in lost], ARRAY(Text)))
        self._inherit(_pairs(lost, list(self._db.exec(unclassified.where(same_code))), _symbol_and_code))
        # Anything looser is trusted only when the one went and the other came in the same scan.
        if lost := [shape for shape in lost if shape.lost_in == self._commit]:
            found = list(self._db.exec(unclassified.where(Shape.found_in == self._commit)))
            self._inherit(_pairs(lost, found, lambda shape: shape.fingerprint))
            self._inherit(_look_alikes(lost, found))
            self._inherit(_pairs(lost, found, lambda shape: (shape.symbol, shape.sort)))

    def _read(self, file: SourceFile, known: list[Shape], new: list[dict[str, Any]]) -> str:
        """Returns what kept the file from being read whole. Then no shape is taken to have gone."""
        language = language_of(file.path)
        if file.text is None or language is None:
            return "is over 1 MB, or is not text"
        parsed = Parsed("" if looks_generated(file.text) else file.text, language)
        sound = [found for found in parsed.definitions if not (parsed.error_line and found.is_broken)]
        for key in (_symbol_and_code, lambda either: either.symbol):
            for shape, definition in _pairs(known, sound, key):
                self._report.changed += shape.fingerprint != definition.fingerprint
                shape.sqlmodel_update(_columns(definition, language) | {"lost_in": None})
        place = {"ledger_id": self._ledger_id, "path": file.path, "found_in": self._commit}
        new += [place | _columns(definition, language) for definition in sound]
        if parsed.error_line:
            return f"does not parse at line {parsed.error_line}"
        for shape in known:
            self._lose(shape)
        return ""

    def _lose(self, shape: Shape) -> None:
        if shape.lost_in is None:
            self._report.removed += 1
            shape.lost_in = self._commit
        if shape.status == "unclassified":
            self._db.delete(shape)

    def _inherit(self, pairs: Pairs) -> None:
        for lost, heir in pairs:
            heir.sqlmodel_update(lost.model_dump(include=_CLASSIFICATION))
            self._db.delete(lost)

    def _rows(self, table: Any, paths: Collection[str]) -> list[Any]:
        at_paths = table.path == any_(literal(list(paths), ARRAY(Text)))
        rows = select(table).where(table.ledger_id == self._ledger_id, at_paths)
        return list(self._db.exec(rows.order_by(*table.__table__.primary_key))) if paths else []


def _columns(definition: Definition, language: Language) -> dict[str, Any]:
    return {
        "symbol": definition.symbol,
        "sort": definition.sort,
        "line": definition.lines[0],
        "last_line": definition.lines[1],
        "code": redact(definition.code[: 2 * _LONGEST_CODE])[0][:_LONGEST_CODE],
        "fingerprint": definition.fingerprint,
        "sketch": sketch(definition.tokens, language).hex(),
    }


def _symbol_and_code(either: Shape | Definition) -> tuple[str, str]:
    return either.symbol, either.fingerprint


def _pairs(olds: list[Shape], news: list[Any], key: Callable[[Any], Hashable]) -> Pairs:
    """Pair them off by key, in order. The paired ones leave both lists."""
    waiting = defaultdict(list)
    for old in reversed(olds):
        waiting[key(old)].append(old)
    pairs = [(waiting[key(new)].pop(), new) for new in news if waiting[key(new)]]
    return _taken_out(pairs, olds, news)


def _look_alikes(olds: list[Shape], news: list[Shape]) -> Pairs:
    index, free, pairs = SketchIndex(), dict(enumerate(news)), []
    for position, new in free.items():
        index.add(position, bytes.fromhex(new.sketch))
    for old in olds:
        alike = [position for position in index.alike(bytes.fromhex(old.sketch), _STILL_THE_SAME) if position in free]
        pairs += [(old, free.pop(position)) for position in alike[:1]]
    return _taken_out(pairs, olds, news)


def _taken_out(pairs: list[tuple[Shape, Any]], olds: list[Shape], news: list[Any]) -> Pairs:
    paired = {id(either) for pair in pairs for either in pair}
    for side in (olds, news):
        side[:] = [either for either in side if id(either) not in paired]
    return pairs
