from sqlmodel import Session, col

from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import ById, Done, Page, Paged
from scribe.records import duplicates, filing, history, listing, reading, search, succession, trash, writing
from scribe.records.kinds import kind_named
from scribe.records.models import Record
from scribe.records.schemas import (
    AnyRecord,
    AnyRecordList,
    Draft,
    FilingChange,
    FullVersion,
    Lookalikes,
    RecordEdit,
    RecordRead,
    Search,
    SearchHit,
    Succession,
    Summary,
    TagCount,
    TagList,
    Trashed,
    VersionList,
    VersionRead,
    VersionSummary,
)

router = Router("records")


@router("GET /api/search", "read", tool="always")
def semantic_search(call: Call, args: Search) -> Page[SearchHit]:
    """Search all that Scribe holds, by meaning and exact words. Use it before solving or deciding anything: paste the
    error or identifier, or describe the problem. No items means nothing relevant is recorded."""
    return search.search(call, args)


@router("GET /api/records", "read")
def list_records(call: Call, args: AnyRecordList) -> Page[Summary]:
    """Records of every kind, last changed first."""
    kind = kind_named(args.kind, "kind") if args.kind else None
    where = [col(Record.editor_channel) == "mcp"] if args.by_claude else []
    return listing.list_records(call, kind, args, Summary, *where)


@router("GET /api/records/{id}", "read", tool="always")
def get_record(call: Call, args: RecordRead) -> AnyRecord:
    """Open a record of any kind by the id in a menu, a search result or a [[#id]] link."""
    return reading.present_any(call, reading.require(call, args.id), args.offset)


@router("POST /api/records/{id}/edit", "write", tool="always")
def edit_record(call: Call, args: RecordEdit) -> AnyRecord:
    """Append to any record's body, or replace one passage of it. Safe beside other writers."""
    return reading.present_any(call, writing.edit(call, args))


@router("POST /api/records/{id}/supersede", "write", tool=True)
def supersede_record(call: Call, args: Succession) -> AnyRecord:
    """Mark a record as replaced by another. It leaves the menus, and points to its successor."""
    return reading.present_any(call, succession.supersede(call, args))


@router("POST /api/records/{id}/systems", "write", tool=True)
def file_record(call: Call, args: FilingChange) -> AnyRecord:
    """File any record under systems of its project."""
    record = reading.require(call, args.id, "editor", lock=True)
    filing.file_under(call, record, args.system_ids)
    return reading.present_any(call, record)


@router("POST /api/similar", "read")
def find_similar(call: Call, args: Draft) -> Lookalikes:
    """What creating this record would name as similar, and the system that it would suggest. Saves nothing."""
    return duplicates.preview(call, args)


@router("DELETE /api/records/{id}", "write", tool=True)
def delete_record(call: Call, args: ById) -> Done:
    """Move a record of any kind to the trash."""
    return trash.discard(call, args.id)


@router("POST /api/records/{id}/restore", "write", tool=True)
def restore_record(call: Call, args: ById) -> AnyRecord:
    """Bring a record back from the trash."""
    return reading.present_any(call, trash.restore(call, args.id))


@router("GET /api/records/{id}/versions", "read", tool=True)
def list_versions(call: Call, args: VersionList) -> Page[VersionSummary]:
    """A record's history, newest first."""
    return history.list_versions(call, args)


@router("GET /api/records/{id}/versions/{version}", "read", tool=True)
def get_version(call: Call, args: VersionRead) -> FullVersion:
    """A record as it was at one version."""
    return history.get_version(call, args)


@router("POST /api/records/{id}/versions/{version}/restore", "write")
def restore_version(call: Call, args: VersionRead) -> AnyRecord:
    """Make an earlier version's content the next version."""
    return reading.present_any(call, history.revert(call, args))


@router("GET /api/tags", "read", tool=True)
def list_tags(call: Call, args: TagList) -> Page[TagCount]:
    """The tags in use, commonest first. `area` counts `area/backend` too."""
    return listing.list_tags(call, args)


@router("GET /api/trash", "read")
def list_trash(call: Call, args: Paged) -> Page[Trashed]:
    """Deleted records that the caller could restore."""
    return trash.list_trash(call, args)


@router("DELETE /api/trash/{id}", "browser")
def purge_record(call: Call, args: ById) -> Done:
    """Remove a deleted record and its history for good."""
    return trash.purge(call, args.id)


@router.job(cron="7 * * * *")
def purge_expired_trash(db: Session) -> None:
    trash.purge_expired(db)
