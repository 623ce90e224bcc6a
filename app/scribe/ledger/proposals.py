"""What Scribe suggests for unclassified shapes. It is worked out on reading, from the snippets that the reader sees."""

from collections.abc import Sequence
from functools import lru_cache

from sqlalchemy import or_

from scribe.core.call import Call
from scribe.ledger.models import Ledger, Shape
from scribe.ledger.schemas import Proposal
from scribe.records.filters import Condition, in_project
from scribe.snippets.catalogue import Catalogue, catalogue_of
from scribe.syntax.languages import language_of
from scribe.syntax.sketches import SketchIndex

_LOOK_ALIKE = 0.65


class Proposer:
    def __init__(self, call: Call) -> None:
        self._call = call
        self._catalogues: dict[int, Catalogue] = {}

    def propose(self, shape: Shape, ledger: Ledger) -> Proposal | None:
        if ledger.project_id not in self._catalogues:
            self._catalogues[ledger.project_id] = catalogue_of(
                self._call.db, self._call.user.id, _usable_in(ledger.project_id)
            )
        catalogue, language = self._catalogues[ledger.project_id], language_of(shape.path)
        if snippet_id := catalogue.placed_at(shape.path, shape.symbol):
            reason = "it is recorded here"
        elif snippet_id := next(iter(catalogue.near_copies(bytes.fromhex(shape.sketch), language)), None):
            reason = "the code is alike"
        elif shape.sort != "method" and (snippet_id := next(iter(catalogue.namesakes(shape.symbol, language)), None)):
            reason = "the name is the same"
        else:
            return None
        return Proposal(id=snippet_id, title=catalogue.titles[snippet_id], reason=reason)


def look_alike_groups(shapes: Sequence[Shape]) -> list[list[Shape]]:
    """Each shape joins the group whose first member it is most like. Those that would save most lines come first."""
    index, groups = SketchIndex(), list[list[Shape]]()
    for shape in shapes:
        sketch = bytes.fromhex(shape.sketch)
        # A class looks like its only method, but is no repeat of it.
        alike = (
            groups[at]
            for at in index.alike(sketch, _LOOK_ALIKE)
            if (groups[at][0].sort == "class") == (shape.sort == "class")
        )
        if group := next(alike, None):
            group.append(shape)
        else:
            index.add(len(groups), sketch)
            groups.append([shape])
    repeated = [group for group in groups if len(group) > 1]
    return sorted(repeated, key=lambda group: -sum(shape.last_line - shape.line + 1 for shape in group[1:]))


@lru_cache(maxsize=256)
def _usable_in(project_id: int) -> Condition:
    return or_(in_project(project_id), in_project(None))
