from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

from starlette.responses import StreamingResponse

from scribe.core.call import Call
from scribe.core.downloads import download
from scribe.core.operations import Router
from scribe.core.schemas import ById
from scribe.core.tables import now
from scribe.records.access import PROJECT
from scribe.records.events import RecordChanged, RecordCreated
from scribe.records.reading import require
from scribe.transfer import exporting, layout, origins, rule_files, uploads, vault
from scribe.transfer.importing import Import
from scribe.transfer.schemas import ExportRequest, Imported, ImportRequest, RuleExportRequest

router = Router("transfer")


@router("POST /api/import", "write", upload_limit=layout.LARGEST_UPLOAD)
def import_upload(call: Call, args: ImportRequest) -> StreamingResponse:
    """Import the file or ZIP that is the body. The reply is one line of JSON for each batch, as it is saved."""
    if args.project_id:
        require(call, args.project_id, "editor", kind=PROJECT)
    with ExitStack() as stack:
        upload = stack.enter_context(uploads.kept_open(call.http.upload))
        work = Import(call, args, uploads.files_in(upload, args.name))
        lines = (f"{progress.model_dump_json()}\n".encode() for progress in work.run())
        return StreamingResponse(_closing(stack.pop_all(), lines), media_type="application/x-ndjson")


@router("GET /api/export", "read")
def export_records(call: Call, args: ExportRequest) -> StreamingResponse:
    """Everything that the caller owns, as a ZIP that opens as an Obsidian vault, or as JSON."""
    write, ending = (exporting.write_json, "json") if args.format == "json" else (vault.write_vault, "zip")
    return download(f"scribe-{now():%Y-%m-%d}.{ending}", f"application/{ending}", partial(write, call))


@router("GET /api/export/rules", "read")
def export_rules(call: Call, args: RuleExportRequest) -> StreamingResponse:
    """A ZIP of rules as files in `.claude/rules/`."""
    return download("scribe-rules.zip", "application/zip", partial(rule_files.write_rule_files, call, args.project_id))


@router("GET /api/records/{id}/origin", "read")
def get_origin(call: Call, args: ById) -> Imported:
    """Where a record was imported from, with the properties that Scribe has no field for."""
    return origins.imported(call, args.id)


@router.listen
def follow_aliases_in_new_record(call: Call, event: RecordCreated) -> None:
    if "[[" in event.entry.record.body:
        origins.pin_links_by_other_names(call, event.entry.record)


@router.listen
def follow_aliases_in_changed_record(call: Call, event: RecordChanged) -> None:
    if "[[" in (body := event.entry.record.body) and body != event.before["body"]:
        origins.pin_links_by_other_names(call, event.entry.record)


def _closing(stack: ExitStack, blocks: Iterator[bytes]) -> Iterator[bytes]:
    with stack:
        yield from blocks
