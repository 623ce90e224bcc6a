"""The plugin's shell script can neither parse nor write JSON, so its events take this form."""

import json
import uuid
from typing import Any

from anyio import from_thread

from scribe.core.call import Call
from scribe.core.errors import Invalid
from scribe.recall import deliveries
from scribe.recall.marketplace import is_outdated
from scribe.recall.schemas import HookEvent
from scribe.recall.service import handle_event

_EVENTS = {"SessionStart": "session_start", "SubagentStart": "agent_start", "PostCompact": "compacted"}
_UPDATE_NOTICE = (
    "Scribe's server has another version of this plugin. To update it, run: "
    "claude plugin marketplace update scribe && claude plugin update scribe@scribe"
)


def handle_shell_hook(call: Call, body: bytes) -> dict[str, Any]:
    """`body` is five lines about the repository, then Claude Code's own payload. The result is hook output."""
    try:
        remote, root, worktree, branch, machine, payload = body.decode(errors="replace").split("\n", 5)
        hook = json.loads(payload)
        repo = {"remote": remote, "root": root, "worktree": worktree, "branch": branch}
        reported = {"event": _EVENTS[hook["hook_event_name"]], "text": hook.get("compact_summary")}
        event = HookEvent.model_validate({"source": "compact"} | hook | reported | {"repo": repo, "machine": machine})
    except ValueError, LookupError, TypeError, RecursionError:
        raise Invalid("The request body is not what the plugin's hook script sends. Update the plugin.") from None
    event.event_id = uuid.uuid4().hex
    context = handle_event(call, event).context
    if call.agent and from_thread.run(call.http.request.is_disconnected):  # the script waits only so long
        deliveries.mark_lost(call.db, call.agent, [event.event_id])
    output = {"hookEventName": hook["hook_event_name"], "additionalContext": context}
    reply: dict[str, Any] = {"hookSpecificOutput": output} if context else {}
    if event.source in ("startup", "resume") and is_outdated(call.http.request.headers.get("scribe-plugin", "")):
        reply["systemMessage"] = _UPDATE_NOTICE  # shown to the user, and not to the model
    return reply
