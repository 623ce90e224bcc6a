"""`scribe import` and `scribe export`."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from scribe.cli.remote import server
from scribe.core.errors import SetupError

if TYPE_CHECKING:
    from rich.progress import Progress

Flag = Annotated[bool, Parameter(negative="")]
Line = dict[str, Any]


def import_path(
    path: Path, /, *, project: int | None = None, dry_run: Flag = False, redact: bool = True, all_markdown: Flag = False
) -> None:
    """Import agent instructions, Markdown notes, beads issues or an export of Scribe.

    Importing again updates, and leaves alone what has been edited in Scribe.

    Args:
        path: A file, a folder or a ZIP.
        project: The id of the project to import into. A repository's own is the default.
        dry_run: Report what would happen, and save nothing.
        redact: Replace credentials with a marker.
        all_markdown: Take a repository's other Markdown files too, as notes.
    """
    import zipfile

    from scribe.cli.packing import Packing

    report = {"items": list[Line](), "remarks": list[Line]()}
    last: Line = {}
    with _file_errors(), server() as client, _progress() as progress:
        packing, bar = Packing(path, all_markdown=all_markdown), progress.add_task("Sending", total=None)
        options = {"dry_run": dry_run, "redact": redact, "all_markdown": all_markdown} | packing.whereabouts()
        options |= {"project_id": project} if project is not None else {}
        is_archive = path.is_file() and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path))
        with path.open("rb") if is_archive else TemporaryFile() as upload:
            if not is_archive:
                packing.write(upload)
                upload.seek(0)
            with client.stream("POST", "/api/import", params=options, content=upload) as reply:
                for last in _lines(reply.iter_bytes()):
                    for part, entries in report.items():
                        entries += last[part]
                    stage = f"{last['stage'].capitalize()} ({len(report['items']):,} so far)"
                    progress.update(bar, description=stage, completed=last["done"], total=last["total"] or None)
    unread = [{"source": name, "outcome": "skipped", "reason": reason} for name, reason in packing.unread.items()]
    items = [*report["items"], *unread]
    for line in _report(items, report["remarks"], dry_run):
        print("".join(character if character.isprintable() else " " for character in line))
    if last.get("stage") != "finished":
        raise SetupError(last.get("error") or "The import was cut short. Run it again to finish it.")
    if all(item["outcome"] == "skipped" and not item.get("id") for item in items):
        raise SetupError(f"{path} holds nothing that can be imported.")


def export(file: Path, /, *, rules: Flag = False, project: int | None = None) -> None:
    """Export everything that you own.

    Args:
        file: A name that ends in .json gives JSON. Any other gives a ZIP that opens as an Obsidian vault.
        rules: Write rules into the folder FILE instead, such as .claude/rules.
        project: With --rules, the id of the project. Without it, your global rules are written.
    """
    if project is not None and not rules:
        raise SetupError("--project goes with --rules. A personal export always holds everything.")
    folder = file if rules else file.parent
    with _file_errors():
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder, prefix=".scribe-") as scratch:
            download = Path(scratch, "export")
            if rules:
                _download("/api/export/rules", {} if project is None else {"project_id": project}, download)
                print(*_write_rules(download, folder), sep="\n")
            else:
                _download("/api/export", {"format": "json" if file.suffix.lower() == ".json" else "vault"}, download)
                print(f"Wrote {file} ({download.replace(file).stat().st_size:,} bytes).")


def _download(route: str, options: dict[str, Any], file: Path) -> None:
    with server() as client, _progress() as progress, file.open("wb") as content:
        bar = progress.add_task("Exporting", total=None)
        with client.stream("GET", route, params=options) as reply:
            progress.update(bar, total=int(reply.headers.get("content-length", 0)) or None)
            for block in reply.iter_bytes():
                progress.advance(bar, content.write(block))


def _write_rules(download: Path, folder: Path) -> Iterator[str]:
    """A file that Scribe did not write is never replaced."""
    import zipfile

    from scribe.transfer.layout import RULE_MARKER

    with zipfile.ZipFile(download) as archive:
        for name in archive.namelist():
            file = folder / Path(name).name
            while file.is_symlink() or (file.exists() and f"\n{RULE_MARKER}:".encode() not in file.read_bytes()):
                file = file.with_suffix(".scribe.md")
            file.write_bytes(archive.read(name))
            yield f"Wrote {file}"
        yield f"{len(archive.namelist()):,} written."


def _lines(blocks: Iterator[bytes]) -> Iterator[Line]:
    """`iter_lines` would also split at the separators that JSON leaves in a title."""
    rest = b""
    for block in blocks:
        *lines, rest = (rest + block).split(b"\n")
        yield from map(json.loads, lines)


def _report(items: list[Line], remarks: list[Line], dry_run: bool) -> Iterator[str]:
    def named(item: Line) -> str:
        return " ".join([item["kind"], *([f"#{item['id']}"] if item["id"] else []), item["title"]])

    for item in items:
        if item["outcome"] == "skipped":
            yield f"Skipped {item['source']}: {item['reason']}"
        elif item["outcome"] != "unchanged":
            yield f"{item['outcome'].capitalize()} {named(item)} ({item['source']})"
    yield from (f"Note on {remark['source']}: {remark['text']}" for remark in remarks)
    yield from (f"Redacted in {item['source']}: {name}" for item in items for name in item.get("redacted", []))
    if uncued := [item for item in items if item.get("needs_cue")]:
        yield from (f"No cue yet: {named(item)}" for item in uncued)
        yield "A rule without a cue is matched only by its meaning. In Claude Code, /scribe:sharpening-rules adds cues."
    counts = Counter(item["outcome"] for item in items)
    totals = ", ".join(f"{counts[outcome]:,} {outcome}" for outcome in ("created", "updated", "unchanged", "skipped"))
    yield f"Dry run, so nothing was saved: {totals}." if dry_run else f"{totals}."


def _progress() -> Progress:
    from rich.console import Console
    from rich.progress import Progress

    return Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())


@contextmanager
def _file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(f"Cannot use {error.filename2 or error.filename or 'the file'}: {error.strerror}.") from None
