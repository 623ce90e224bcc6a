from scribe.core.schemas import Output, Paragraph, Reply
from scribe.records.schemas import FullRecord, RecordCreate, RecordUpdate, Summary


class ProcessCreate(RecordCreate):
    when_to_use: Paragraph = ""


class ProcessUpdate(RecordUpdate):
    when_to_use: Paragraph | None = None


class ProcessSummary(Summary):
    when_to_use: str


class Process(FullRecord, ProcessSummary):
    pass


class Skill(Output):
    name: str
    """Its folder: lower-case letters, digits and hyphens only."""
    text: str
    """Its SKILL.md."""


class Skills(Reply):
    skills: list[Skill]
