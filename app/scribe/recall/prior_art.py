"""The snippets that bear on a write: those recorded at its place, then those that its code resembles."""

from pathlib import PurePosixPath
from typing import Literal

from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import Id, Input, Output, Page, Text
from scribe.index.query import Query
from scribe.recall.offers import Offer
from scribe.recall.situation import Situation, offerable
from scribe.records.access import PROJECT
from scribe.records.filters import of_kinds
from scribe.records.reading import require
from scribe.records.search import rank
from scribe.snippets.catalogue import catalogue_of
from scribe.snippets.locations import recorded_near
from scribe.snippets.models import SnippetDetail
from scribe.snippets.resemblance import resembled
from scribe.snippets.schemas import Drift, Place, RepoPath
from scribe.snippets.service import SNIPPET
from scribe.syntax.languages import language_named, language_of

router = Router("prior_art")

BY_PLACE, BY_CODE = "snippet_place", "snippet_code"

_MOST_SNIPPETS = 4
_MOST_STEPS, _LONGEST_STEP, _FEWEST_WORDS = 30, 300, 3
_PLACES = ("this file", "this folder", "a folder above")
_NOT_CODE = {".md", ".mdx", ".rst", ".txt", ".adoc", ".csv", ".json", ".lock", ".log"}


class PriorArtLookup(Input):
    project_id: Id | None = None
    path: RepoPath = ""
    """The file, from the repository's root."""
    q: Text = ""
    """The new code."""


class PriorArt(Output):
    id: int
    kind: Literal["snippet"] = "snippet"
    title: str
    locations: list[Place]
    drift: Drift | None
    arm: str
    reason: str


def at_write(call: Call, situation: Situation) -> list[Offer]:
    """A shell command can write several files. The longest stands for them."""
    write = max(situation.writes, key=lambda write: len(write.content), default=None)
    return _look(call, situation.project_id, write.path, write.content) if write else []


def in_plan(call: Call, situation: Situation) -> list[Offer]:
    """Each step is matched as a prompt would be: one helper is lost in the whole of a plan."""
    steps = [line[:_LONGEST_STEP] for line in situation.plan.splitlines() if len(line.split()) >= _FEWEST_WORDS]
    if not steps or not catalogue_of(call.db, call.user.id, situation.scope).titles:
        return []
    margin, offers = situation.options.on("prompt").record_threshold, dict[int, Offer]()
    for step in steps[:_MOST_STEPS]:
        ranking = rank(call, Query(call.db, step), 1, situation.scope, of_kinds(SNIPPET.name))
        for hit in ranking.hits:
            if hit.score >= ranking.chance + margin:
                offers[hit.record_id] = Offer(hit.record_id, "planned", "a step of the plan calls for it", hit.score)
    return list(offers.values())[:_MOST_SNIPPETS]


@router("GET /api/plugin/prior-art", "read")
def find_prior_art(call: Call, args: PriorArtLookup) -> Page[PriorArt]:
    """The snippets that a write of this code to this file would bring up."""
    if args.project_id:
        require(call, args.project_id, kind=PROJECT)
    items = []
    for offer in _look(call, args.project_id, args.path, args.q):
        title, snippet = (
            require(call, offer.record_id, kind=SNIPPET.name).title,
            call.db.get_one(SnippetDetail, offer.record_id),
        )
        items.append(PriorArt(**snippet.model_dump(), title=title, arm=offer.arm, reason=offer.reason))
    return Page[PriorArt](items=items, total=len(items))


def _look(call: Call, project_id: int | None, path: str, code: str) -> list[Offer]:
    scope = offerable(call.user.id, project_id)
    catalogue = catalogue_of(call.db, call.user.id, scope)
    if not catalogue.titles:
        return []
    suffix = PurePosixPath(path).suffix.lower()
    language = language_named("python") if suffix == ".ipynb" else language_of(path)
    by_code: dict[int, Offer] = {}
    for found in resembled(call, catalogue, scope, "" if suffix in _NOT_CODE else code, language):
        by_code.setdefault(found.snippet_id, Offer(found.snippet_id, BY_CODE, "the new code resembles it", found.score))
    near = recorded_near(call.db, call.user.id, scope, project_id, path) if project_id and path else {}
    by_place = [
        Offer(snippet_id, BY_PLACE, f"it is recorded at {_PLACES[near[snippet_id]]}")
        for snippet_id in sorted(near, key=lambda snippet_id: (near[snippet_id], snippet_id not in by_code))
    ]
    # A crowded folder must not hide the snippet that is being written again.
    first = by_place[: _MOST_SNIPPETS - 1]
    placed = {offer.record_id for offer in first}
    rest = [offer for offer in (*by_code.values(), *by_place[len(first) :]) if offer.record_id not in placed]
    return [*first, *{offer.record_id: offer for offer in rest}.values()][:_MOST_SNIPPETS]
