from fastapi.responses import PlainTextResponse, Response

from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import ById, Done, Page
from scribe.processes.schemas import Process, ProcessCreate, ProcessSummary, ProcessUpdate
from scribe.processes.service import PROCESS
from scribe.processes.skills import skill_lines
from scribe.records import listing, reading, trash, writing
from scribe.records.schemas import RecordList, RecordRead

router = Router("processes")


@router("GET /api/processes", "read", tool=True)
def list_processes(call: Call, args: RecordList) -> Page[ProcessSummary]:
    """List stored processes."""
    return listing.list_records(call, PROCESS, args, ProcessSummary)


@router("POST /api/processes", "write", tool=True, status=201)
def create_process(call: Call, args: ProcessCreate) -> Process:
    """Store a routine that the user repeats, with its steps as the body. /scribe:sync makes it a skill."""
    return writing.create(call, PROCESS, args)


@router("GET /api/processes/{id}", "read")
def get_process(call: Call, args: RecordRead) -> Process:
    """Open a process."""
    return reading.read(call, PROCESS, args)


@router("PATCH /api/processes/{id}", "write", tool=True)
def update_process(call: Call, args: ProcessUpdate) -> Process:
    """Change the named fields of a process."""
    return writing.update(call, PROCESS, args)


@router("DELETE /api/processes/{id}", "write")
def delete_process(call: Call, args: ById) -> Done:
    """Move a process to the trash."""
    return trash.discard(call, args.id, PROCESS.name)


@router("GET /api/plugin/process-skills", "read")
def list_process_skills(call: Call) -> Response:
    """The skills that /scribe:sync writes. The last line is `end`, so that a reply cut short removes none."""
    return PlainTextResponse("".join([*skill_lines(call), "end\n"]))
