"""What an arm of recall is, and what it finds. `finders.FINDERS` lists the arms."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from scribe.core.call import Call
from scribe.recall.situation import Situation
from scribe.recall.tuning import Surface


@dataclass(frozen=True)
class Offer:
    """A record, for a line of the menu."""

    record_id: int
    arm: str
    reason: str
    score: float | None = None
    is_due: bool = True
    """False for a near miss, which only a trial shows."""
    repeats: bool = False
    """Whether it comes again in the same context, after a while."""


@dataclass(frozen=True)
class Block:
    """A few lines of plain text, sent whole or not at all, and once per context."""

    key: str
    """Blocks with the same key count as the same. It is logged, so it holds no user's text."""
    arm: str
    reason: str
    text: str
    repeats: bool = False
    has_own_budget: bool = False
    """Its finder limits its length, and it takes no room from the menu."""


@dataclass(frozen=True)
class Finder:
    arm: str
    """The name of its switch."""
    description: str
    find: Callable[[Call, Situation], Iterable[Offer | Block]]
    surfaces: Collection[Surface] = ("prompt", "command", "write", "failure")
    takes_over: Collection[str] = ()
    """Kinds that the resemblance arm leaves to this one, on these surfaces."""
