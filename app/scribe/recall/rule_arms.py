"""The arms that find rules and lessons."""

from collections.abc import Iterable

from scribe.core.call import Call
from scribe.recall.offers import Offer
from scribe.recall.situation import Situation

_MOST_BY_MEANING = 3
_SHARE_OF_BEST = 0.85


def by_cue(call: Call, situation: Situation) -> Iterable[Offer]:
    for match in situation.matches:
        if match.cue:
            yield Offer(match.rule_id, "cue", match.cue, match.score)


def by_meaning(call: Call, situation: Situation) -> Iterable[Offer]:
    floor = max([situation.tuning.rule_threshold, *(match.score * _SHARE_OF_BEST for match in situation.matches)])
    for position, match in enumerate(situation.matches):
        is_due = match.score >= floor and position < _MOST_BY_MEANING
        yield Offer(match.rule_id, "meaning", f"the {situation.surface} resembles its examples", match.score, is_due)
