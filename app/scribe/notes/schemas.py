from scribe.records.schemas import FullRecord


class Note(FullRecord):
    pass
