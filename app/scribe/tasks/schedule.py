"""Recurrence rules. They deal in calendar days, which daylight saving cannot shift."""

import calendar
import re
from datetime import MAXYEAR, date, datetime, time

from dateutil.rrule import rrule, rrulestr

_NAMED = ("daily", "weekly", "monthly", "yearly")
_TIME_OF_DAY = {"BYHOUR", "BYMINUTE", "BYSECOND"}
_NAMING_DAYS = {"BYDAY", "BYMONTHDAY", "BYYEARDAY", "BYWEEKNO", "BYSETPOS"}
_PARTS = {"FREQ", "INTERVAL", "COUNT", "UNTIL", "WKST", "BYMONTH", *_NAMING_DAYS, *_TIME_OF_DAY}
_SHORTEST_MONTH = 28
_EXPECTED = "must be daily, weekly, monthly, yearly or an RRULE that repeats at most daily, as FREQ=WEEKLY;BYDAY=MO,TH"


def clean_schedule(schedule: str) -> str:
    schedule = schedule.strip()
    schedule = schedule.lower() if schedule.lower() in _NAMED else schedule.upper().removeprefix("RRULE:").strip(";")
    try:
        parts = _parts(schedule)
        counts = [int(parts.get(name, 1)) for name in ("INTERVAL", "COUNT")]
        # dateutil stumbles over a sixth Monday of the month only once it gets to December.
        most_weeks = 52 if parts["FREQ"] == "YEARLY" and "BYMONTH" not in parts else 5
        if any(int(week) > most_weeks for week in re.findall(r"\d+", parts.get("BYDAY", ""))):
            raise ValueError
        if parts.keys() <= _PARTS and parts["FREQ"].lower() in _NAMED and all(1 <= n <= 10_000 for n in counts):
            _ever_occurs(schedule, date(2000, 1, 1))
            return schedule
    except ValueError, LookupError, TypeError, OverflowError:
        pass
    raise ValueError(_EXPECTED)


def first_after(schedule: str, start: date, day: date) -> date | None:
    """The first day after `day` of the series that begins on `start`."""
    if not _ever_occurs(schedule, start):
        return None
    found = _rule(_parts(schedule), start).after(_midnight(day))
    return found.date() if found else None


def last_through(schedule: str, start: date, day: date) -> date | None:
    found = _rule(_parts(schedule), start).before(_midnight(day), inc=True)
    return found.date() if found else None


def _parts(schedule: str) -> dict[str, str]:
    if schedule in _NAMED:
        return {"FREQ": schedule.upper()}
    return dict(part.strip().split("=") for part in schedule.split(";"))


def _rule(parts: dict[str, str], start: date) -> rrule:
    parts = {name: value for name, value in parts.items() if name not in _TIME_OF_DAY}
    if parts["FREQ"] in ("MONTHLY", "YEARLY") and start.day > _SHORTEST_MONTH and not parts.keys() & _NAMING_DAYS:
        # An RRULE skips the months that lack its day. People mean their last day.
        if parts["FREQ"] == "YEARLY":
            parts.setdefault("BYMONTH", str(start.month))
        parts |= {"BYMONTHDAY": ",".join(map(str, range(_SHORTEST_MONTH, start.day + 1))), "BYSETPOS": "-1"}
    rule = rrulestr(";".join(map("=".join, parts.items())), dtstart=_midnight(start), ignoretz=True)
    assert isinstance(rule, rrule)
    return rule


def _ever_occurs(schedule: str, start: date) -> bool:
    """dateutil looks for a 30 February until the year 9999, so the trial starts in a like year just before that."""

    def shape(year: int) -> tuple[bool, int]:
        return calendar.isleap(year), calendar.weekday(year, 1, 1)

    late = next(year for year in range(MAXYEAR - 30, 0, -1) if shape(year) == shape(start.year))
    rule = _rule(_parts(schedule), start.replace(year=late)).replace(until=None, count=1)
    try:
        return bool(list(rule))
    except ValueError:  # it ran off the end of the calendar
        return False


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time())
