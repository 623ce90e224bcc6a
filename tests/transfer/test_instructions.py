import subprocess

from tests.support.client import offered
from tests.support.transfer import record, run, upload, write_files

CLAUDE = """# Shop

A small web shop.

## Pushing

Never run `git push --force`.

## Testing

```bash
# the whole suite
uv run pytest tests/ -q
```

## Tone

Always write plainly.
"""
FILES = {
    "CLAUDE.md": CLAUDE,
    "AGENTS.md": CLAUDE,
    "README.md": "Not a note.",
    "web/CLAUDE.md": "Use hooks, not classes.",
    ".claude/rules/api.md": '---\npaths:\n  - "src/api/**/*.{ts,tsx}"\n---\n# Handlers\n\nValidate input.',
    ".claude/commands/review.md": "A command.",
    ".cursor/rules/sql.mdc": "---\ndescription: Schema changes\nglobs: *.sql, db/**\n---\nOne change each.",
}


def test_sections_become_rules_and_notes_with_cues(me):
    project = me.project()
    report = upload(me, FILES, project_id=project["id"])
    made = {item["title"]: item["kind"] for item in report.items if item["outcome"] == "created"}
    rules = ["Shop / Pushing", "Shop / Testing", "Shop / Tone", "web/CLAUDE.md", "Handlers", "sql"]
    assert made == {"Shop": "note"} | dict.fromkeys(rules, "rule")
    assert [item["title"] for item in report.items if item["needs_cue"]] == ["Shop / Tone"]
    assert "repository" in report.skipped["README.md"]
    assert record(me, report.ids["sql"])["when_to_apply"] == "Schema changes"
    commands = {"git push origin --force": "Shop / Pushing", "uv run pytest tests/test_a.py": "Shop / Testing"}
    for command, title in commands.items():
        assert report.ids[title] in offered(me.session(project).command(command))
    for path, title in {"src/api/a/b.tsx": "Handlers", "x/y.sql": "sql", "web/a.js": "web/CLAUDE.md"}.items():
        assert report.ids[title] in offered(me.session(project).write(f"/src/shop/{path}", "x"))


def test_a_checkout_gets_its_project_and_its_rules_back(server, me, tmp_path):
    folder = write_files(tmp_path / "shop", FILES | {".gitignore": "vendor/", "vendor/AGENTS.md": "Never mind."})
    git = ["git", "-C", folder, "-c", "user.name=A", "-c", "user.email=a@example.com"]
    for command in ("init", "remote add origin git@example.com:acme/till.git", "add .", "commit -m start"):
        subprocess.run([*git, *command.split()], check=True, capture_output=True)
    first = run(server, me, "import", folder)
    assert "8 created" in first.stdout, first.stderr
    assert "No cue yet: rule #" in first.stdout
    assert not subprocess.check_output([*git, "status", "--porcelain"])
    (project,) = me.get("/api/projects")["items"]
    assert me.get(f"/api/projects/{project['id']}")["repos"][0]["remote"] == "git@example.com:acme/till.git"
    assert me.get("/api/rules", project_id=project["id"])["total"] == 6

    rules = write_files(folder / ".claude/rules", {"sql.md": "Not Scribe's."})
    assert run(server, me, "export", rules, "--rules", "--project", project["id"]).returncode == 0
    assert "paths:\n- src/api/**/*.ts\n- src/api/**/*.tsx\n" in (rules / "handlers.md").read_text()
    assert "Never run `git push --force`." in (rules / "shop-pushing.md").read_text()
    assert "A small web shop." in (rules / "shop.md").read_text()
    assert (rules / "sql.md").read_text() == "Not Scribe's."
    assert "One change each." in (rules / "sql.scribe.md").read_text()
    assert "1 created, 0 updated" in run(server, me, "import", folder).stdout
