import re
import shlex

from scribe.cli import app
from scripts.references import DOCS, references

PAGES = {page: page.read_text(encoding="utf-8") for page in [*DOCS.glob("*.md"), *DOCS.parent.glob("*.md")]}


def test_the_references_are_current():
    assert [page.name for page, text in references().items() if PAGES.get(page) != text] == [], "run `make docs`"


def test_the_readme_lists_every_page():
    readme = PAGES[DOCS.parent / "README.md"]
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name})" not in readme] == []


def test_the_commands_in_examples_parse():
    examples = "".join(block for text in PAGES.values() for block in re.findall(r"```sh\n(.*?)```", text, re.DOTALL))
    commands = re.findall(r"^(?:\.venv/bin/)?scribe (.*)", examples, re.MULTILINE)
    assert commands
    for command in commands:
        app.parse_args(shlex.split(command, comments=True), exit_on_error=False)


def test_the_architecture_page_names_files_that_exist():
    files = re.findall(r"`(\w+/\w+\.py)`", PAGES[DOCS / "architecture.md"])
    assert files
    assert [file for file in files if not (DOCS.parent / "app/scribe" / file).exists()] == []
