"""Finding the records that a situation calls for. Each finder is one arm of recall."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from sqlmodel import col

from scribe.core.call import Call
from scribe.recall.situation import Situation
from scribe.records.models import Record
from scribe.records.search import rank
from scribe.rules.matching import match_rules

_RULE_THRESHOLDS = {"prompt": 0.49, "command": 0.62, "write": 0.62, "failure": 0.62}
_MOST_RULES_BY_MEANING = 3
_ABOVE_CHANCE = {"prompt": 0.17, "command": 0.38, "write": 0.38, "failure": 0.25}
_MOST_RECORDS = 3
_SHARE_OF_BEST = 0.85
_MATCHED_BY_RESEMBLANCE = col(Record.kind).not_in(["rule", "project"])


@dataclass(frozen=True)
class Offer:
    record_id: int
    arm: str
    reason: str
    score: float | None = None


def due_rules(call: Call, situation: Situation) -> Iterable[Offer]:
    matches = match_rules(call, situation.scope, situation.query, situation.commands, situation.writes)
    floor = max([_RULE_THRESHOLDS[situation.surface], *(match.score * _SHARE_OF_BEST for match in matches)])
    for position, match in enumerate(matches):
        if match.cue:
            yield Offer(match.rule_id, "cue", match.cue, match.score)
        elif match.score >= floor and position < _MOST_RULES_BY_MEANING:
            yield Offer(match.rule_id, "meaning", f"the {situation.surface} resembles its examples", match.score)


def resembling_records(call: Call, situation: Situation) -> Iterable[Offer]:
    ranking = rank(call, situation.query, _MOST_RECORDS, situation.scope, _MATCHED_BY_RESEMBLANCE)
    for hit in ranking.hits:
        if hit.score >= max(ranking.chance + _ABOVE_CHANCE[situation.surface], ranking.hits[0].score * _SHARE_OF_BEST):
            yield Offer(hit.record_id, "resemblance", f"the {situation.surface} resembles its text", hit.score)


FINDERS: list[Callable[[Call, Situation], Iterable[Offer]]] = [due_rules, resembling_records]
"""In the order in which their offers get room in a menu."""


def find_offers(call: Call, situation: Situation) -> list[Offer]:
    offers: dict[int, Offer] = {}
    for finder in FINDERS:
        for offer in finder(call, situation):
            offers.setdefault(offer.record_id, offer)
    return list(offers.values())
