from scribe.core.schemas import Paragraph
from scribe.records.schemas import FullRecord, RecordCreate, RecordUpdate, Summary


class ProcessCreate(RecordCreate):
    when_to_use: Paragraph = ""


class ProcessUpdate(RecordUpdate):
    when_to_use: Paragraph | None = None


class ProcessSummary(Summary):
    when_to_use: str


class Process(FullRecord, ProcessSummary):
    pass
