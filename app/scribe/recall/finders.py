"""The arms of recall, and running them on a situation."""

from collections.abc import Iterable
from functools import cache

from sqlmodel import col

from scribe.canon.standings import no_settled_idea
from scribe.core.call import Call
from scribe.recall import design, prior_art, rule_arms
from scribe.recall.offers import Block, Finder, Offer
from scribe.recall.shapes import shapes_due
from scribe.recall.situation import Situation
from scribe.recall.tuning import Surface
from scribe.records.access import PROJECT, constant
from scribe.records.filters import Condition
from scribe.records.models import Record
from scribe.records.search import rank

Findings = list[tuple[Situation, Offer | Block]]

_MOST_RECORDS = 3
_SHARE_OF_BEST = 0.85


def resembling_records(call: Call, situation: Situation) -> Iterable[Offer]:
    where = situation.scope, _left_to_resemblance(situation.surface), no_settled_idea(situation.project_id)
    ranking = rank(call, situation.query, _MOST_RECORDS, *where)
    for hit in ranking.hits:
        floor = max(ranking.chance + situation.tuning.record_threshold, ranking.hits[0].score * _SHARE_OF_BEST)
        reason = f"the {situation.surface} resembles its text"
        yield Offer(hit.record_id, "resemblance", reason, hit.score, is_due=hit.score >= floor)


FINDERS = [
    Finder("cue", "Rules and lessons whose exact cues match", rule_arms.by_cue),
    Finder("mounted", "Rules and lessons mounted on a moment", rule_arms.by_moment, ["moment", "start"]),
    Finder("meaning", "Rules and lessons of similar meaning", rule_arms.by_meaning, takes_over=["rule", "lesson"]),
    Finder("shape", "Reply shapes", shapes_due, ["moment", "start"]),
    Finder("related", "Records that go with a mounted rule", rule_arms.related_to_mounted, ["moment"]),
    Finder(
        "prior_art", "Snippets recorded where code is written, or like it", prior_art.at_write, ["write"], ["snippet"]
    ),
    Finder("planned", "Snippets that a step of a plan calls for", prior_art.in_plan, ["moment"]),
    Finder(design.CHECK, "Values in a write that should be design tokens", design.stray_values, ["write"]),
    Finder(
        design.VALUES,
        "The design system's values, at UI work",
        design.values_to_use,
        ["prompt", "read", "write"],
        ["design_system"],
    ),
    Finder("resemblance", "Other records of similar text", resembling_records),
]
"""In the order in which what they find gets room in a menu."""


def find(call: Call, situations: list[Situation]) -> Findings:
    return [
        (situation, found)
        for finder in FINDERS
        for situation in situations
        if situation.surface in finder.surfaces
        and situation.tuning.enabled
        and finder.arm not in situation.options.arms_off
        for found in finder.find(call, situation)
    ]


@cache
def _left_to_resemblance(surface: Surface) -> Condition:
    taken = [kind for finder in FINDERS if surface in finder.surfaces for kind in finder.takes_over]
    return col(Record.kind).not_in(list(map(constant, [PROJECT, *taken])))
