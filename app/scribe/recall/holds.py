"""Holding a shell command once, for rules that ask for it."""

from scribe.core.call import Call
from scribe.recall.menu import Menu, compose_menu
from scribe.recall.offers import Offer
from scribe.recall.seen import Seen
from scribe.recall.situation import Situation

ARM, DESCRIPTION = "hold", "Holding a command once, for rules that ask for it"

_HEADING = (
    "Scribe held this command once, so that this rule is read first. It has not run. This is no refusal: "
    "the user's setting lets the same command through the next time."
)
_CHARACTERS = 4000
_LONGEST_TEXT = 2000


def programs(situation: Situation) -> list[str]:
    """The only commands for which the plugin has to wait."""
    is_on = situation.options.on("command").enabled and ARM not in situation.options.arms_off
    return situation.rules.holds.programs if is_on else []


def holding(situation: Situation) -> list[Offer]:
    commands = situation.commands if programs(situation) else ()
    cued = {rule_id: why for command in commands for rule_id, why in situation.rules.holds.at_command(command)}
    return [Offer(rule_id, ARM, why) for rule_id, why in cued.items()]


def hold_text(call: Call, offers: list[Offer], seen: Seen) -> Menu:
    """Having seen a rule does not lift its hold. Having been held by it does."""
    pending = [offer for offer in offers if offer.record_id not in seen.by_arm.get(ARM, ())]
    return compose_menu(call, pending, Seen(), _CHARACTERS, _HEADING, _LONGEST_TEXT)
