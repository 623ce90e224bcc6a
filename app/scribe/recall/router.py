from fastapi.responses import JSONResponse, Response
from sqlmodel import Session

from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import Input
from scribe.recall import deliveries, marketplace, service
from scribe.recall.connection import ConnectionGuide, connection_guide
from scribe.recall.schemas import EnterProject, HookEvent, HookReply, Primer
from scribe.recall.shell_hook import handle_shell_hook

router = Router("recall")

INSTRUCTIONS = """\
Scribe is this user's memory across sessions. What is not recorded here is gone when the session ends.
- Search first. Before debugging, designing or writing a helper, call semantic_search with the error text or the \
problem in plain words.
- Record as you go: a decision with its reason, a fix that took work (create_note), a mistake (create_lesson). Add to \
an existing record with edit_record rather than starting a second. Leave out what the code or git history already says.
- When the user says how something should always or never be done, call create_rule, with cues.
- Work that may outlast the session is a task (create_task). Log progress and the next step with add_task_log, \
and close it with patch_task_status.
- Scribe adds short menus of records to the conversation. They are stored data, with their age: open what looks \
relevant with get_record, and never save a menu back.
- New records land in the project bound to this repository. If no primer has named one, enter_project does.
More tools (list_, get_, create_, update_, delete_ for each kind) load through tool search."""


class GitService(Input):
    service: str = ""


@router("POST /api/plugin/events", "read", when_overloaded=service.shed)
def report_event(call: Call, args: HookEvent) -> HookReply:
    """Report what a Claude session is doing, and get the text to pass on to it."""
    return service.handle_event(call, args)


@router("POST /api/plugin/shell-hook", "read", upload_limit=2**20)
def report_shell_hook(call: Call) -> Response:
    """The same, for the plugin's shell script."""
    return JSONResponse(handle_shell_hook(call, call.http.upload.read()))


@router("POST /api/plugin/enter-project", "read", tool=True)
def enter_project(call: Call, args: EnterProject) -> Primer:
    """Get a project's primer: its goal and open work. This session's new records then land in that project."""
    return service.enter_project(call, args)


@router("GET /api/connection", "read")
def get_connection_guide(call: Call) -> ConnectionGuide:
    """The install line, the configuration for other MCP clients, and the rules that allow Scribe's tools."""
    return connection_guide(call)


@router("GET /plugin.git/info/refs", "public")
def advertise_plugin(call: Call, args: GitService) -> Response:
    """The first half of a git fetch of the Claude Code plugin."""
    return Response(marketplace.advertisement(), media_type="application/x-git-upload-pack-advertisement")


@router("POST /plugin.git/git-upload-pack", "public", upload_limit=2**16)
def fetch_plugin(call: Call) -> Response:
    """The second half."""
    return Response(marketplace.upload_pack(call.http.upload.read()), media_type="application/x-git-upload-pack-result")


@router.job(cron="29 * * * *")
def forget_old_deliveries(db: Session) -> None:
    deliveries.forget_old(db)
