"""From situations to the menu that is sent and logged."""

from dataclasses import replace
from datetime import timedelta

from scribe.core.call import Call
from scribe.recall import deliveries, holds
from scribe.recall.finders import Findings, find
from scribe.recall.menu import Menu, compose_menu
from scribe.recall.offers import Block, Offer
from scribe.recall.seen import Seen
from scribe.recall.situation import Situation

_MORE_AT_START = "\nLeft out: more rules that always hold (list_rules with moment start)."


def send_menu(call: Call, situations: list[Situation], event_id: str = "") -> Menu:
    due = only_due(find(call, situations))
    if not due:
        return Menu()
    seen = _seen(call, situations[0])
    if "start" in seen.by_arm:  # what did not fit the budget of the start is not sent later
        due = [(situation, found) for situation, found in due if situation.surface != "start" or situation.is_priming]
    menu = menu_of(call, due, seen)
    if _leaves_out_start_rules(menu, due, seen):
        menu = menu_of(call, due, seen, spare=len(_MORE_AT_START))
        menu = replace(menu, text=menu.text + _MORE_AT_START)
    sent = [*(offer for _, offer in menu.shown), *menu.blocks]
    if call.agent and (surface := next((situation.surface for situation, found in due if found in sent), None)):
        deliveries.log(call.db, call.agent, menu, surface, matched=situations[0].query.text, event_id=event_id)
    return menu


def only_due(findings: Findings) -> Findings:
    return [(situation, found) for situation, found in findings if isinstance(found, Block) or found.is_due]


def menu_of(call: Call, due: Findings, seen: Seen, spare: int = 0) -> Menu:
    """One event gets one menu, within the largest budget of the surfaces that have something for it."""
    budget = max((situation.tuning.characters for situation, _ in due), default=0)
    return compose_menu(call, [found for _, found in due], seen, budget - spare)


def send_hold(call: Call, situations: list[Situation], event_id: str) -> Menu:
    for situation in situations:
        if call.agent and (offers := holds.holding(situation)):
            menu = holds.hold_text(call, offers, _seen(call, situation))
            deliveries.log(call.db, call.agent, menu, "command", matched=situation.query.text, event_id=event_id)
            return menu
    return Menu()


def _leaves_out_start_rules(menu: Menu, due: Findings, seen: Seen) -> bool:
    """Any other rule gets another chance at its next cue."""
    mounted = {found.record_id for _, found in due if isinstance(found, Offer) and found.arm == "start"}
    return bool(menu.text and mounted - seen.versions.keys() - {record.id for record, _ in menu.shown})


def _seen(call: Call, situation: Situation) -> Seen:
    return Seen.by(call.db, call.agent, timedelta(minutes=situation.options.on("moment").repeat_after_minutes))
