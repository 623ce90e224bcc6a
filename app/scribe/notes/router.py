from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import ById, Done, Page
from scribe.notes.schemas import Note
from scribe.notes.service import NOTE
from scribe.records import listing, reading, trash, writing
from scribe.records.schemas import RecordCreate, RecordList, RecordRead, RecordUpdate, Summary

router = Router("notes")


@router("GET /api/notes", "read", tool=True)
def list_notes(call: Call, args: RecordList) -> Page[Summary]:
    """List notes, last changed first. `q` keeps those that hold all its words."""
    return listing.list_records(call, NOTE, args, Summary)


@router("POST /api/notes", "write", tool="always", status=201)
def create_note(call: Call, args: RecordCreate) -> Note:
    """Record a decision and its reason, a fix, or a fact that took work to find, in Markdown. One subject a note;
    state the finding in the title, and quote exact errors and names."""
    return writing.create(call, NOTE, args)


@router("GET /api/notes/{id}", "read", tool=True)
def get_note(call: Call, args: RecordRead) -> Note:
    """Open a note."""
    return reading.read(call, NOTE, args)


@router("PATCH /api/notes/{id}", "write", tool=True)
def update_note(call: Call, args: RecordUpdate) -> Note:
    """Change the named fields of a note. To add to its body, use edit_record."""
    return writing.update(call, NOTE, args)


@router("DELETE /api/notes/{id}", "write", tool=True)
def delete_note(call: Call, args: ById) -> Done:
    """Move a note to the trash."""
    return trash.discard(call, args.id, NOTE.name)
