import json

from tests.support.transfer import links, record, upload


def issue(number, *dependencies, **fields):
    needs = [{"depends_on_id": f"bd-{target}", "type": sort} for sort, target in dependencies]
    return {"id": f"bd-{number}", "title": f"Issue {number}", "created_at": "2025-01-02T03:04:05.123456789-08:00"} | (
        fields | {"dependencies": needs}
    )


def jsonl(*issues):
    return "\n".join(line if isinstance(line, str) else json.dumps(line) for line in issues).encode()


def test_issues_become_tasks_with_their_ties(me):
    comment = {"author": "sam", "text": "Seen twice", "created_at": "2025-02-01T00:00:00Z"}
    ties = [("parent-child", 2), ("blocks", 3), ("blocks", 99), ("discovered-from", 4)]
    first = issue(1, *ties, status="in_progress", priority=0, issue_type="bug", design="Plan", comments=[comment])
    rest = [issue(2, issue_type="epic"), issue(3, status="closed"), issue(4, labels=None), issue(5, status="tombstone")]
    report = upload(me, jsonl(first, "{broken", "[]", issue(6, title="a\0"), *rest), "issues.jsonl")
    assert report.counts == {"created": 4, "skipped": 4}
    assert "not valid JSON" in report.skipped["issues.jsonl: line 2"]
    assert "bd-99" in report.remarks
    task = record(me, report.ids["Issue 1"])
    assert (task["status"], task["priority"], task["task_kind"]) == ("in_progress", "urgent", "issue")
    assert (task["body"], task["created_at"]) == ("## Design\n\nPlan", "2025-01-02T11:04:05Z")
    assert task["parent_id"] == report.ids["Issue 2"]
    assert [(blocker["title"], blocker["status"]) for blocker in task["blockers"]] == [("Issue 3", "done")]
    assert links(me, task["id"])[1] == {"Issue 4"}

    first = issue(1, ties[0], status="closed", comments=[comment, comment | {"text": "Fixed"}])
    assert upload(me, jsonl(first, *rest), "later.jsonl").counts == {"updated": 1, "unchanged": 3, "skipped": 1}
    task = record(me, task["id"])
    assert (task["status"], task["blockers"], task["parent_id"]) == ("done", [], report.ids["Issue 2"])
    assert [log["content"] for log in task["logs"]] == ["Fixed\n\n— sam", "Seen twice\n\n— sam"]


def test_a_cycle_costs_only_the_tie_that_closes_it(me):
    content = jsonl(issue(1, ("blocks", 2)), issue(2, ("blocks", 1), ("blocks", 3)), issue(3))
    report = upload(me, content, "issues.jsonl")
    assert "cycle" in report.remarks
    assert [blocker["title"] for blocker in record(me, report.ids["Issue 2"])["blockers"]] == ["Issue 3"]
