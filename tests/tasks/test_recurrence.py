from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

import scribe.main  # noqa: F401 (registers the kinds and listeners that the job needs)
from scribe.tasks.recurrence import make_due_occurrences
from tests.support.client import refusal


@pytest.fixture
def due_dates_at(server, me):
    """Runs the job as though it were that moment, and returns the due dates of the occurrences so far."""

    def run(moment):
        with server.database() as db:
            make_due_occurrences(db, datetime.fromisoformat(moment))
        return [task["due_date"] for task in me.get("/api/tasks", order="plan")["items"][1:]]

    return run


def test_month_ends_are_kept(me, due_dates_at):
    me.post("/api/tasks", title="Close the books", recurrence="monthly", due_date="2092-01-31")
    assert due_dates_at("2092-02-28T12:00Z") == []
    assert due_dates_at("2092-02-29T12:00Z") == ["2092-02-29"]
    assert due_dates_at("2092-03-30T12:00Z") == ["2092-02-29"]
    assert due_dates_at("2092-03-31T12:00Z") == ["2092-02-29", "2092-03-31"]


def test_days_begin_in_the_owners_zone_across_daylight_saving(me, due_dates_at):
    me.browser().patch("/api/settings/general", time_zone="America/New_York")
    me.post("/api/tasks", title="Check the queue", recurrence="daily", due_date="2093-03-07")
    assert due_dates_at("2093-03-08T04:59Z") == []
    assert due_dates_at("2093-03-08T05:00Z") == ["2093-03-08"]
    assert due_dates_at("2093-03-09T03:59Z") == ["2093-03-08"]
    assert due_dates_at("2093-03-09T04:00Z") == ["2093-03-08", "2093-03-09"]


def test_downtime_and_rival_workers_make_one_occurrence(me, due_dates_at):
    task = me.tool("create_task", title="Rota", recurrence="RRULE:FREQ=WEEKLY;BYDAY=MO,TH", due_date="2094-01-04")
    me.tool("patch_task_status", id=task["id"], status="done")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(due_dates_at, ["2094-06-05T12:00Z"] * 4))
    assert due_dates_at("2094-06-05T12:00Z") == ["2094-06-03"]
    me.tool("patch_task_status", id=task["id"], status="cancelled")
    assert due_dates_at("2094-12-01T12:00Z") == ["2094-06-03"]


@pytest.mark.parametrize(
    "rule",
    [
        "often",
        "FREQ=SECONDLY",
        "FREQ=DAILY;INTERVAL=0",
        "FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30",
        "FREQ=MONTHLY;BYDAY=1MO,9MO",
    ],
)
def test_an_unusable_rule_is_refused(me, rule):
    assert refusal(me.post, "/api/tasks", title="Odd", recurrence=rule).message.startswith("recurrence")
