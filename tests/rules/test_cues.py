from pathlib import Path

import pytest

from tests.bench.rules import load_rules, recall_and_quiet
from tests.support.client import offered, refusal

LABELLED = Path(__file__).parents[1] / "data/rules"


@pytest.fixture(scope="module")
def author(server):
    client = server.new_user()
    commands = [
        "git push -f",
        "git push --force",
        "rm -rf",
        "pytest --deselect",
        "psql *prod*",
        "python* -m pip install",
    ]
    writes = [{"path": "/migrations/*.py"}, {"path": "*.tsx", "contains": ["DangerouslySet"]}, {"contains": "FIXME"}]
    client.post("/api/rules", title="Ask first", commands=commands, writes=writes)
    return client


@pytest.mark.parametrize(
    ("command", "due"),
    [
        ("cd x && git -C . push -f", True),
        ("(make; GIT_TRACE=1 /usr/bin/git push origin main '--force') | tee log", True),
        ("sudo -u app env A=1 timeout 5 git push -uf", True),
        ('bash -lc "rm -f -r build"', True),
        ("echo $(rm -fr build)", True),
        ("uv run --with x pytest --deselect=tests/a.py", True),
        ("psql postgres://db.prod.internal/shop", True),
        ("python3.12 -m pip install x", True),
        ('echo "git push -f"', False),
        ("cat <<EOF\ngit push -f\nEOF", False),
        ("ls # git push -f", False),
        ("git push origin main; rm -f x", False),
        ("git stash push -f", False),
        ("git push --force-with-lease", False),
        ("if then ((( 'unclosed", False),
    ],
)
def test_commands_are_parsed_not_searched(author, command, due):
    assert bool(offered(author.session().command(command))) == due


@pytest.mark.parametrize(
    ("path", "content", "due"),
    [
        ("/src/shop-fix/migrations/0002.py", "", True),
        ("migrations/0002.py", "", True),
        ("/src/shop-fix/vendor/migrations/0002.py", "", False),
        ("/src/shop-fix/web/a.tsx", "<p dangerouslySetInnerHTML={x} />", True),
        ("/src/shop-fix/web/a.tsx", "<p />", False),
        ("/tmp/notes.txt", "FIXME later", True),
    ],
)
def test_write_cues_are_relative_to_the_worktree(author, path, content, due):
    session = author.session(cwd="/src/shop-fix", repo={"root": "/src/shop", "worktree": "/src/shop-fix"})
    assert bool(offered(session.write(path, content))) == due


@pytest.mark.parametrize("cue", [{}, {"path": "!negated"}, {"path": "# comment"}])
def test_a_write_cue_that_could_never_match_is_refused(me, cue):
    assert refusal(me.post, "/api/rules", title="Broken", writes=[cue]).message.startswith("writes.0")


def test_recall_and_quiet_on_the_labelled_events(me):
    recall, quiet = recall_and_quiet(me, load_rules(me, LABELLED), LABELLED)
    assert recall >= 0.78
    assert quiet >= 0.92


@pytest.mark.parametrize("examples", [[], ["put an index on orders.customer_id", "that query does a seq scan"]])
def test_a_lone_rule_is_found_by_meaning_and_is_otherwise_quiet(me, examples):
    when = "When adding an index to a Postgres table that already holds data."
    rule = me.post("/api/rules", title="Build indexes concurrently", when_to_apply=when, examples=examples)
    assert offered(me.session().prompt("add an index for the email column of the users table")) == [rule["id"]]
    for prompt in ("explain this function", "add a logout button", "thanks!", "the list index is out of range"):
        assert offered(me.session().prompt(prompt)) == []


@pytest.mark.parametrize(
    ("command", "due"),
    [
        ("echo x > migrations/1.py", True),
        ("cd migrations && printf x >> '1.py'", True),
        ("cat > web/a.tsx <<'EOF'\n<p dangerouslySetInnerHTML={x} />\nEOF", True),
        ("cat <<EOF > web/a.tsx\n<p dangerouslySetInnerHTML={x} />\nEOF", True),
        ("cat <<EOF | sudo tee -a notes.txt >/dev/null\nFIXME\nEOF", True),
        ("echo FIXME | tee notes.txt", True),
        ("sed -i.bak -e 's/a/b/' migrations/1.py", True),
        ("sed -i '' 's/TODO/FIXME/g' notes.txt", True),
        ("sed -i 's/FIXME/done/' notes.txt", False),
        ("sed 's/a/b/' migrations/1.py", False),
        ("cat > web/a.tsx <<EOF\n<p />\nEOF", False),
        ("grep FIXME migrations/1.py 2>&1 > found.txt", False),
        ("echo FIXME >&2; echo FIXME > /dev/null; wc < migrations/1.py", False),
        ("echo 'x > migrations/1.py'", False),
    ],
)
def test_a_file_written_from_the_shell_is_a_write(author, command, due):
    assert bool(offered(author.session(cwd="/src/shop").command(command))) == due
