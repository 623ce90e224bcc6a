"""Operations as MCP tools."""

import hashlib
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from typing import Any

from fastmcp import FastMCP
from fastmcp.server.dependencies import get_context, get_http_request
from fastmcp.server.middleware import CallNext, Middleware, MiddlewareContext
from fastmcp.tools import Tool, ToolResult
from mcp.types import Tool as ListedTool
from mcp.types import ToolAnnotations
from pydantic import Field
from sqlmodel import Session
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send

from scribe.core.call import Call, Caller
from scribe.core.errors import ScribeError, Unauthorized
from scribe.core.operations import Operation
from scribe.core.rest import MAX_REQUEST_BYTES, error_response
from scribe.core.runtime import Outcome, Runtime, perform
from scribe.core.tool_text import tool_reply, tool_schema


class OperationTool(Tool):
    operation: Any = Field(exclude=True)
    runtime: Any = Field(exclude=True)

    def to_mcp_tool(self, **overrides: Any) -> ListedTool:
        """Without the title and the metadata that FastMCP adds, which say nothing."""
        self.parameters = self.parameters or tool_schema(
            self.operation.arguments, null_clears=self.operation.method == "PATCH"
        )
        return super().to_mcp_tool(**overrides).model_copy(update={"title": None, "meta": self.meta})

    async def run(self, arguments: dict[str, Any]) -> ToolResult:
        request = get_http_request()
        context = get_context().request_context
        use_id = (context and context.meta and context.meta.get("claudecode/toolUseId")) or None
        outcome = Outcome(self.operation, "mcp")

        def work(db: Session) -> str:
            outcome.user = _caller(self.runtime, db, request)
            call = Call(db, outcome.user, "mcp")
            if isinstance(use_id, str) and use_id.isprintable():
                self.runtime.join_session(call, use_id)
            return tool_reply(perform(self.operation, call, arguments), int(float(arguments.get("offset") or 0)))

        try:
            return ToolResult(content=await self.runtime.run(outcome, work))
        except ScribeError as error:
            return ToolResult(content=tool_reply(error.payload() | {"status": error.status}), is_error=True)


class _OnlyToolsThatAreSetUp(Middleware):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    async def on_list_tools(self, context: MiddlewareContext[Any], call_next: CallNext[Any, Any]) -> Sequence[Tool]:
        tools, request = await call_next(context), get_http_request()

        def listed(db: Session) -> list[Tool]:
            user = _caller(self._runtime, db, request)
            return [tool for tool in tools if not tool.operation.listed_if or tool.operation.listed_if(db, user)]

        return await self._runtime.transact(listed)


class McpEndpoint:
    """The stateless `/mcp` endpoint, behind API keys."""

    def __init__(self, operations: Iterable[Operation], runtime: Runtime, instructions: str) -> None:
        server = FastMCP("Scribe", instructions, version=version("scribe"), dereference_schemas=False)
        server.add_middleware(_OnlyToolsThatAreSetUp(runtime))
        for operation in operations:
            if operation.tool:
                server.add_tool(_tool(operation, runtime))
        self._runtime = runtime
        self._accepted: set[bytes] = set()
        self._app = server.http_app(
            "/mcp", stateless_http=True, json_response=True, max_request_body_size=MAX_REQUEST_BYTES
        )
        self.lifespan = self._app.lifespan

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, refusal = Request(scope), None

        async def send_unless_refused(message: Message) -> None:
            nonlocal refusal
            if message["type"] == "http.response.start":
                refusal = await self._refusal(request)
            if refusal is None:
                await send(message)

        # A tool checks the key in its own transaction, which saves one. No reply leaves unchecked,
        # and only a key that was good the last time gets as far as the tool.
        key = hashlib.sha256("".join(request.headers.get("authorization", "").split()).encode()).digest()
        is_call = request.method == "POST" and request.headers.get("mcp-method") == "tools/call"
        if (is_call and key in self._accepted) or not (refusal := await self._refusal(request)):
            await self._app(scope, receive, send_unless_refused)
        if refusal:
            self._accepted.discard(key)
            await refusal(scope, receive, send)
        elif hasattr(request.state, "user"):
            self._accepted.add(key)

    async def _refusal(self, request: Request) -> Response | None:
        try:
            if not hasattr(request.state, "user"):
                await self._runtime.transact(lambda db: _caller(self._runtime, db, request))
        except ScribeError as error:
            return error_response(error)
        return None


def _caller(runtime: Runtime, db: Session, request: Request) -> Caller:
    if not request.headers.get("authorization", "").lower().startswith("bearer "):
        raise Unauthorized("Send an API key as `Authorization: Bearer fmcp_…`. Settings → MCP Access makes one.")
    if not hasattr(request.state, "user"):
        request.state.user = runtime.authenticate(db, request)
    user: Caller = request.state.user
    return user


def _tool(operation: Operation, runtime: Runtime) -> Tool:
    return OperationTool(
        name=operation.name,
        description=operation.description,
        parameters={},  # filled in when the tool is first listed, to keep the start quick
        annotations=ToolAnnotations(read_only_hint=True) if operation.scope == "read" else None,
        meta={"anthropic/alwaysLoad": True} if operation.tool == "always" else None,
        operation=operation,
        runtime=runtime,
    )
