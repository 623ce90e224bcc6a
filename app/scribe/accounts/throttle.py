"""Limits on guessing and on unasked mail. Each process counts for itself."""

from limits import parse, storage, strategies

from scribe.core.errors import TooManyRequests

_limiter = strategies.MovingWindowRateLimiter(storage.MemoryStorage())


class Throttle:
    def __init__(self, what: str, most: int) -> None:
        self._what, self._limit = what, parse(f"{most} per 10 minutes")

    def count(self, who: object) -> None:
        if not _limiter.hit(self._limit, self._what, str(who)):
            raise TooManyRequests(f"Too many {self._what}. Wait ten minutes, then try again.")

    def forgive(self, who: object) -> None:
        _limiter.clear(self._limit, self._what, str(who))
