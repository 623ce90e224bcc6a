from scribe.notes.schemas import Note
from scribe.records.kinds import Kind
from scribe.records.models import Detail


class NoteKind(Kind[Detail, Note]):
    name, detail, schema = "note", Detail, Note


NOTE = NoteKind()
