"""Calling any operation through REST and, where it is a tool, through MCP."""

import asyncio
import json
from dataclasses import dataclass


@dataclass
class Answer:
    name: str
    arguments: dict
    status: int
    text: str


def through_rest(client, operation, arguments):
    path = operation.path.format_map(
        {"id": 1} | arguments | {name: 1 for name in _in_path(operation) if name not in arguments}
    )
    rest = {name: value for name, value in arguments.items() if name not in _in_path(operation)}
    in_url = operation.method in ("GET", "DELETE") or operation.upload_limit
    response = client.http.request(
        operation.method, path, **{"params": rest} if in_url else {"content": json.dumps(rest)}
    )
    return Answer(operation.name, arguments, response.status_code, response.text)


def through_mcp(client, calls):
    async def call_all():
        answers = []
        async with client.mcp() as mcp:
            for operation, arguments in calls:
                if operation.tool:
                    result = await mcp.call_tool_mcp(operation.name, arguments)
                    text = result.content[0].text
                    answers.append(
                        Answer(operation.name, arguments, json.loads(text)["status"] if result.is_error else 200, text)
                    )
        return answers

    return asyncio.run(call_all())


def everywhere(client, calls):
    """With the user's browser session, which may do all that a key may, and with their key through MCP."""
    browser = client.browser()
    return [through_rest(browser, *call) for call in calls] + through_mcp(client, calls)


def _in_path(operation):
    return [part[1:-1] for part in operation.path.split("/") if part.startswith("{")]
