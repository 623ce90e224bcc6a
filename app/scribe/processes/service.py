from sqlmodel import Session

from scribe.index.chunks import Passage
from scribe.processes.models import ProcessDetail
from scribe.processes.schemas import Process
from scribe.records.kinds import Entry, Kind


class ProcessKind(Kind[ProcessDetail, Process]):
    name, detail, schema = "process", ProcessDetail, Process

    def passages(self, db: Session, entry: Entry[ProcessDetail]) -> list[Passage]:
        return [Passage(f"{entry.detail.when_to_use}\n{entry.record.body}", entry.record.title)]


PROCESS = ProcessKind()
