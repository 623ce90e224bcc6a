from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import ById, Done, Page
from scribe.records import reading, trash, writing
from scribe.records.events import RecordChanged, RecordRestored
from scribe.records.schemas import RecordRead
from scribe.snippets import drift, duplicates, merging, service
from scribe.snippets.schemas import (
    Duplicates,
    DuplicateSearch,
    Merged,
    Snippet,
    SnippetCreate,
    SnippetList,
    SnippetMerge,
    SnippetSummary,
    SnippetUpdate,
)
from scribe.snippets.service import SNIPPET

router = Router("snippets")


@router("GET /api/snippets", "read", tool=True)
def list_snippets(call: Call, args: SnippetList) -> Page[SnippetSummary]:
    """List snippets, or see what is recorded at a place. `path` is a file or a folder."""
    return service.list_snippets(call, args)


@router("POST /api/snippets", "write", tool=True, status=201)
def create_snippet(call: Call, args: SnippetCreate) -> Snippet:
    """Record code worth reusing, as it stands in its file. when_to_use: the need that it meets, in a requester's
    words. The first location is canonical."""
    return writing.create(call, SNIPPET, args)


@router("GET /api/snippets/duplicates", "read", tool=True)
def find_duplicate_snippets(call: Call, args: DuplicateSearch) -> Page[Duplicates]:
    """Pairs of snippets that may want merging."""
    return duplicates.find_duplicates(call, args)


@router("GET /api/snippets/{id}", "read")
def get_snippet(call: Call, args: RecordRead) -> Snippet:
    """Open a snippet."""
    return reading.read(call, SNIPPET, args)


@router("PATCH /api/snippets/{id}", "write", tool=True)
def update_snippet(call: Call, args: SnippetUpdate) -> Snippet:
    """Change the named fields of a snippet. A list replaces the one stored."""
    return writing.update(call, SNIPPET, args)


@router("DELETE /api/snippets/{id}", "write")
def delete_snippet(call: Call, args: ById) -> Done:
    """Move a snippet to the trash."""
    return trash.discard(call, args.id, SNIPPET.name)


@router("POST /api/snippets/{id}/merge", "write", tool=True)
def merge_snippets(call: Call, args: SnippetMerge) -> Merged:
    """Snippet `id` gains the sources' locations and tags. They go to the trash; restoring one undoes its part."""
    return merging.merge(call, args)


@router("POST /api/snippets/{id}/accept-source", "write", tool=True)
def accept_snippet_source(call: Call, args: ById) -> Snippet:
    """Replace a diverged snippet's code with its source's. get_record shows the diff."""
    return drift.accept_source(call, args.id)


@router.listen
def outdate_mark(call: Call, event: RecordChanged) -> None:
    if event.entry.record.kind == SNIPPET.name:
        drift.outdate_mark(event)


@router.listen
def undo_merge(call: Call, event: RecordRestored) -> None:
    if event.record.kind == SNIPPET.name:
        merging.undo(call, event.record.id)
