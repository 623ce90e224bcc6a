"""Pairs of snippets that are probably the same thing recorded twice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from sqlmodel import Session, col, select

from scribe.core.call import Call
from scribe.core.schemas import Page
from scribe.index.chunks import MAIN, stored_chunks
from scribe.records import filters
from scribe.records.access import visible
from scribe.records.models import Record
from scribe.records.schemas import RecordFilter
from scribe.snippets.locations import describe
from scribe.snippets.models import SnippetDetail
from scribe.snippets.schemas import Duplicates, DuplicateSearch, SnippetName
from scribe.snippets.service import language_of_snippet
from scribe.syntax.sketches import SketchIndex, outline

_MOST_COMPARED = 2000
_ALIKE_IN_CODE, _ALIKE_IN_PURPOSE = 0.6, 0.9

Pair = tuple[int, int, float, str]


def find_duplicates(call: Call, args: DuplicateSearch) -> Page[Duplicates]:
    where = filters.conditions(call, RecordFilter(project_id=args.project_id))
    newest = select(SnippetDetail, Record.title).join(Record).where(visible(call.user.id), *where)
    rows = call.db.exec(newest.order_by(col(Record.id).desc()).limit(_MOST_COMPARED)).all()[::-1]
    if len(rows) == _MOST_COMPARED:
        call.notices.append(f"Only the newest {_MOST_COMPARED:,} snippets were compared. Name a project to narrow it.")
    snippets = [snippet for snippet, _ in rows]
    names = {snippet.id: SnippetName(id=snippet.id, title=title) for snippet, title in rows}
    pairs: dict[tuple[int, int], Duplicates] = {}
    for older, newer, likeness, reason in (*_by_place(snippets), *_by_code(snippets), *_by_purpose(call.db, snippets)):
        found = Duplicates(snippets=[names[older], names[newer]], likeness=round(likeness, 2), reason=reason)
        pairs.setdefault((older, newer), found)
    ranked = sorted(pairs.values(), key=lambda pair: -pair.likeness)
    return Page[Duplicates](items=ranked[args.offset : args.offset + args.limit], total=len(ranked))


def _by_place(snippets: Sequence[SnippetDetail]) -> Iterator[Pair]:
    holders = defaultdict(list)
    for snippet in snippets:
        for location in snippet.locations:
            if all(location.values()):
                holders[describe(location)].append(snippet.id)
    for place, ids in holders.items():
        yield from ((older, newer, 1.0, f"both are {place}") for older, newer in pairwise(ids))


def _by_code(snippets: Sequence[SnippetDetail]) -> Iterator[Pair]:
    index = SketchIndex()
    for snippet in snippets:
        sketch = max(outline(snippet.code, language_of_snippet(snippet)), key=lambda part: len(part.code)).sketch
        for older, likeness in list(index.alike(sketch, _ALIKE_IN_CODE).items())[:1]:
            yield older, snippet.id, likeness, "their code is alike"
        index.add(snippet.id, sketch)


def _by_purpose(db: Session, snippets: Sequence[SnippetDetail]) -> Iterator[Pair]:
    chunks = stored_chunks(db, [snippet.id for snippet in snippets if snippet.when_to_use])
    leads = {chunk.record_id: chunk.vector for chunk in chunks[::-1] if chunk.part == MAIN and chunk.vector is not None}
    ids = sorted(leads)
    vectors = np.array([leads[snippet_id] for snippet_id in ids])
    for position in range(1, len(ids)):
        cosines = vectors[:position] @ vectors[position]
        if cosines.max() >= _ALIKE_IN_PURPOSE:
            yield ids[cosines.argmax()], ids[position], min(float(cosines.max()), 1), "they are described alike"
