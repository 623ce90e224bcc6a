"""What a user needs in order to connect a client."""

import json
import shlex

from scribe.core.call import Call
from scribe.core.schemas import Output, Reply
from scribe.options.instance import instance_options

KEY_PLACEHOLDER = "YOUR_API_KEY"

_TOOL_PREFIX = "mcp__plugin_scribe_scribe"


class Permissions(Output):
    """For `permissions` in Claude Code's settings.json, where `ask` outranks `allow`."""

    allow: list[str] = [_TOOL_PREFIX]
    ask: list[str] = [f"{_TOOL_PREFIX}__delete_*"]


class ConnectionGuide(Reply):
    url: str
    key_placeholder: str = KEY_PLACEHOLDER
    """Stands for the key in the texts below."""
    install_command: str
    connect_command: str
    mcp_config: str
    """For other MCP clients."""
    permissions: Permissions = Permissions()


def connection_guide(call: Call) -> ConnectionGuide:
    url = instance_options(call.db).public_url or str(call.http.request.base_url).rstrip("/")
    install = ["claude", "plugin", "install", "scribe", "--marketplace", f"{url}/plugin.git"]
    endpoint = {"type": "http", "url": f"{url}/mcp", "headers": {"Authorization": f"Bearer {KEY_PLACEHOLDER}"}}
    return ConnectionGuide(
        url=url,
        install_command=shlex.join([*install, "--config", f"url={url}", "--config", f"api_key={KEY_PLACEHOLDER}"]),
        connect_command=shlex.join(["scribe", "connect", "--url", url]),
        mcp_config=json.dumps({"mcpServers": {"scribe": endpoint}}, indent=2),
    )
