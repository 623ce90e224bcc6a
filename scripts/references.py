"""Write the manual's references from the code. `make docs` runs it."""

import inspect
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from cyclopts import App
from pydantic.fields import FieldInfo

from scribe.cli import app
from scribe.core.settings import Settings
from scribe.core.tool_text import tool_schema
from scribe.main import OPERATIONS
from scribe.options.schemas import Options

DOCS = Path(__file__).parents[1] / "docs"


def references() -> dict[Path, str]:
    pages = {"commands.md": _commands(), "settings.md": _settings(), "tools.md": _tools()}
    notice = "<!-- Generated from the code by `make docs`. -->"
    return {DOCS / name: "\n\n".join([notice, *blocks]) + "\n" for name, blocks in pages.items()}


def _commands() -> Iterator[str]:
    yield "# Commands"
    yield "In a checkout, `scribe` is `.venv/bin/scribe`. A command that fails says why, and exits with status 1."
    for name, command in _leaves("scribe", app):
        yield f"## {name}"
        yield (inspect.getdoc(command.default_command) or "").partition("\nArgs:")[0].strip()
        rows = [
            (f"`{argument.name}`", _literal(argument.field_info.default), argument.parameter.help or "")
            for argument in command.assemble_argument_collection(parse_docstring=True)
        ]
        if rows:
            yield _table(("Argument", "Default", "Meaning"), rows)


def _leaves(name: str, command: App) -> Iterator[tuple[str, App]]:
    if command.default_command:
        yield name, command
    for word in sorted(command):
        if not word.startswith("-"):
            yield from _leaves(f"{name} {word}", command[word])


def _settings() -> Iterator[str]:
    yield "# Settings"
    yield "## The server's environment"
    yield "[Running Scribe](running.md) gives the default folders."
    variables = {f"SCRIBE_{name.upper()}": field for name, field in Settings.model_fields.items()}
    yield _fields("Variable", variables)
    yield "## A client's environment"
    yield "`SCRIBE_URL` and `SCRIBE_API_KEY` override what `scribe connect` has saved."
    yield "## Stored settings"
    yield "These are changed in the web app, under Settings."
    for section in sorted(Options.__subclasses__(), key=lambda options: options.section):
        yield f"### {section.section}"
        yield _fields("Setting", section.model_fields)


def _tools() -> Iterator[str]:
    yield "# MCP tools"
    yield (
        "Each tool is also the REST route beside it, and `/api/openapi.json` describes every argument. "
        "Required arguments are bold. A tool marked ★ is loaded into every session, and the others when Claude "
        "searches for them."
    )
    tools = sorted((operation for operation in OPERATIONS if operation.tool), key=lambda tool: tool.domain)
    for domain, group in groupby(tools, lambda tool: tool.domain):
        rows = []
        for tool in group:
            schema = tool_schema(tool.arguments, null_clears=False)
            required = schema.get("required", [])
            arguments = (f"**{name}**" if name in required else name for name in schema.get("properties", {}))
            name = f"`{tool.name}`{' ★' if tool.tool == 'always' else ''}"
            rows.append((name, f"`{tool.method} {tool.path}`", tool.scope, tool.description, ", ".join(arguments)))
        yield f"## {domain.replace('_', ' ').capitalize()}"
        yield _table(("Tool", "Route", "Key", "Does", "Arguments"), rows)


def _fields(heading: str, fields: dict[str, FieldInfo]) -> str:
    rows = ((f"`{name}`", _literal(field.default), field.description or "") for name, field in fields.items())
    return _table((heading, "Default", "Meaning"), rows)


def _literal(value: object) -> str:
    """Nothing for what is empty, or is computed on each machine."""
    if isinstance(value, bool):
        return f"`{str(value).lower()}`"
    return f"`{value}`" if isinstance(value, str | int | float | Path) and value != "" else ""


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    def line(cells: Iterable[str]) -> str:
        return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells) + " |"

    return "\n".join([line(headings), "|---" * len(headings) + "|", *map(line, rows)])


if __name__ == "__main__":
    for page, text in references().items():
        page.write_text(text, encoding="utf-8")
