"""Trying an event out: what would fire and why, and what just missed. Nothing is logged."""

from typing import Annotated, Literal

from pydantic import Field

from scribe.core.call import Call
from scribe.core.schemas import Id, Input, Line, Output, Reply
from scribe.options import service as options
from scribe.recall import holds
from scribe.recall.finders import find
from scribe.recall.moments import with_lead_ins
from scribe.recall.offers import Offer
from scribe.recall.place import Place
from scribe.recall.schemas import HookEvent
from scribe.recall.seen import Seen
from scribe.recall.sending import menu_of, only_due
from scribe.recall.situation import Situation, situations_of
from scribe.recall.tuning import RecallOptions
from scribe.records.access import PROJECT
from scribe.records.reading import require
from scribe.records.search import summarise
from scribe.rules.moments import MomentName

_MOST_MISSES = 5
_WEAKEST_MISS = 0.2


class Trial(Input):
    surface: Literal["prompt", "command", "write", "failure"]
    text: Annotated[str, Field(max_length=100_000)]
    path: Line = "untitled"
    """Of a write."""
    project_id: Id | None = None


class Tried(Output):
    id: int
    kind: str
    title: str
    arm: str
    reason: str
    score: float | None


class TrialResult(Reply):
    fired: list[Tried]
    missed: list[Tried]
    """Under the threshold, too far behind the best, or without room in the menu."""
    rule_threshold: float
    moments: list[MomentName]
    held: bool
    context: str
    """What a fresh context would be sent."""


def try_event(call: Call, args: Trial) -> TrialResult:
    project_id = args.project_id if "project_id" in args.model_fields_set else call.project_id
    chosen = options.read(call.db, RecallOptions, call.user.id)
    base = Situation.at(call, project_id and require(call, project_id, kind=PROJECT).id, chosen)
    event = _as_event(args)
    situations = situations_of(event, Place.of(event), base)
    found = find(call, situations)
    menu = menu_of(call, only_due(found), Seen())
    fired = [offer for _, offer in menu.shown]
    shown = {offer.record_id for offer in fired}
    others = {item.record_id: item for _, item in reversed(found) if isinstance(item, Offer)}
    near = [offer for offer in others.values() if offer.record_id not in shown and _nearness(offer) >= _WEAKEST_MISS]
    if not chosen.on(args.surface).enabled:
        call.notices.append(f"The {args.surface} surface is switched off.")
    return TrialResult(
        fired=_described(call, fired),
        missed=_described(call, sorted(near, key=_nearness, reverse=True)[:_MOST_MISSES]),
        rule_threshold=chosen.on(args.surface).rule_threshold,
        moments=[moment for situation in situations for moment in with_lead_ins(situation.moments)],
        held=any(map(holds.holding, situations)),
        context=menu.text,
    )


def _as_event(args: Trial) -> HookEvent:
    fields = {
        "prompt": {"event": "prompt", "text": args.text},
        "failure": {"event": "tool_failed", "text": args.text},
        "command": {"event": "tool", "tool": {"name": "Bash", "input": {"command": args.text}}},
        "write": {"event": "tool", "tool": {"name": "Write", "input": {"file_path": args.path, "content": args.text}}},
    }
    return HookEvent.model_validate({"session_id": "trial", "cwd": "/checkout", **fields[args.surface]})  # type: ignore[dict-item]


def _nearness(offer: Offer) -> float:
    return 1 if offer.score is None else offer.score


def _described(call: Call, offers: list[Offer]) -> list[Tried]:
    records = summarise(call, [offer.record_id for offer in offers])
    return [
        Tried(**dict(record), arm=offer.arm, reason=offer.reason, score=offer.score and round(offer.score, 2))
        for offer in offers
        if (record := records.get(offer.record_id))
    ]
