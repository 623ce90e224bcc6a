"""Choosing the files of an upload that are read, and a reader for each."""

import logging
from collections.abc import Iterator

from pydantic import ValidationError

from scribe.core.errors import Invalid
from scribe.core.schemas import MAX_TEXT_BYTES
from scribe.transfer import front_matter, layout
from scribe.transfer.drafts import Draft, Skipped
from scribe.transfer.readers import beads, exports, instructions, notes
from scribe.transfer.schemas import ImportRequest
from scribe.transfer.uploads import File

log = logging.getLogger(__name__)

_LARGEST_MARKDOWN = 16 * MAX_TEXT_BYTES


def chosen(files: list[File], args: ImportRequest) -> tuple[list[File], list[Skipped]]:
    outside = {file.path for file in files if file.path.startswith("/") or ".." in file.path.split("/")}
    skipped = [Skipped(path, "Its path leads out of the archive.") for path in sorted(outside)]
    tops = {file.path.partition("/")[0] for file in files}
    files = [file for file in files if file.path.rpartition("/")[2] and file.path not in outside]
    files = [file for file in files if not layout.is_overlooked(file.path)]
    for_agents = [file for file in files if layout.is_for_agents(file.path)]
    if for_agents and layout.is_repository(tops) and not args.all_markdown:
        reason = "It is part of a repository. To take it as a note, import with all Markdown (--all-markdown)."
        return for_agents, skipped + [Skipped(file.path, reason) for file in files if file.format == "markdown"]
    return files, skipped


def drafts_in(file: File, args: ImportRequest) -> Iterator[Draft | Skipped]:
    try:
        yield from _read(file, args)
    except Invalid as error:
        yield Skipped(file.path, str(error))
    except ValidationError as error:
        yield Skipped(file.path, f"It {error.errors()[0]['msg'].removeprefix('Value error, ')}.")
    except RecursionError:
        yield Skipped(file.path, "It is nested too deeply.")
    except Exception:
        log.exception("A reader failed")
        yield Skipped(file.path, "Scribe failed to read it. The server's log has the cause.")


def _read(file: File, args: ImportRequest) -> Iterator[Draft | Skipped]:
    if not file.format:
        raise Invalid("It is an attachment, and Scribe keeps only text records.")
    if file.format in ("markdown", "instructions") and file.size > _LARGEST_MARKDOWN:
        raise Invalid("It is over the limit of 1 MB for a record. Split it.")
    with file.text() as text:
        match file.format:
            case "beads":
                yield from beads.read_beads(file.path, text)
            case "json":
                yield from exports.read_json(file.path, text)
            case _:
                yield from _read_markdown(file, text.read(), args)


def _read_markdown(file: File, text: str, args: ImportRequest) -> Iterator[Draft | Skipped]:
    if "\0" in text:
        raise Invalid("It holds NUL characters, as binary files and UTF-16 without a byte order mark do.")
    properties, body = front_matter.split(text)
    if exports.is_exported(properties):
        yield exports.read_vault_file(file.path, properties, body)
    elif file.format == "markdown":
        yield notes.read_note(file, properties, body)
    else:
        marker = properties.pop(layout.RULE_MARKER, None)
        for draft in instructions.read_instructions(file, properties, body, args.subpath):
            yield exports.as_written_back(draft, marker) if marker and isinstance(draft, Draft) else draft
