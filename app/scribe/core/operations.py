"""Declaring an operation once, for REST and for MCP."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypedDict, Unpack, get_type_hints

from fastmcp.utilities.json_schema import dereference_refs
from sqlmodel import Session
from starlette.responses import Response

from scribe.core.call import Call, Caller
from scribe.core.events import Listener
from scribe.core.jobs import Job
from scribe.core.schemas import Input, NoArguments, Reply

Scope = Literal["public", "read", "write", "browser", "admin"]
"""Who may call: anyone; any key; a write key; a signed-in browser; an admin's browser."""


class Options(TypedDict, total=False):
    tool: bool | Literal["always"]
    """Offer it as an MCP tool. `always` loads its definition into every Claude session."""
    listed_if: Callable[[Session, Caller], bool]
    """List the tool only for users who have set it up."""
    when_overloaded: Callable[[dict[str, Any]], Reply | None]
    """Given the raw JSON body, a reply to send at once instead of queueing, if the call can be done without."""
    status: int
    upload_limit: int
    """Take the request body as a file of at most this many bytes, in `call.http.upload`, and arguments in the URL."""


@dataclass(frozen=True)
class Operation:
    domain: str
    name: str
    description: str
    method: str
    path: str
    scope: Scope
    handler: Callable[..., Any]
    arguments: type[Input]
    result: type
    tool: bool | Literal["always"] = False
    status: int = 200
    upload_limit: int = 0
    listed_if: Callable[[Session, Caller], bool] | None = None
    when_overloaded: Callable[[dict[str, Any]], Reply | None] | None = None

    @property
    def returns_file(self) -> bool:
        return issubclass(self.result, Response)

    @property
    def takes_json(self) -> bool:
        return self.method not in ("GET", "DELETE") and not self.upload_limit

    @cached_property
    def schema(self) -> dict[str, Any]:
        """Of its arguments, without references."""
        return dereference_refs(self.arguments.model_json_schema())

    @cached_property
    def list_fields(self) -> set[str]:
        """The arguments that a URL gives by repeating them."""
        options = {name: field.get("anyOf", [field]) for name, field in self.schema["properties"].items()}
        return {name for name in options if any(option.get("type") == "array" for option in options[name])}

    def invoke(self, call: Call, args: Input) -> Any:
        return self.handler(call) if self.arguments is NoArguments else self.handler(call, args)


@dataclass(frozen=True)
class OperationFinished:
    """Announced after an operation has succeeded, before its commit."""

    operation: Operation
    args: Input
    result: Any


class Router:
    """One domain's operations, listeners and jobs. `main` wires them in.

    An operation is `def name(call: Call, args: SomeInput) -> SomeReply`, where `args` may be left out.
    Its name and docstring are those of the tool. Path parameters are fields of its input.
    One that is not a tool may return a Starlette `Response`.
    """

    def __init__(self, tag: str) -> None:
        self.tag = tag
        self.operations: list[Operation] = []
        self.listeners: list[tuple[type, Listener]] = []
        self.jobs: list[Job] = []

    def __call__[HandlerT: Callable[..., Any]](
        self, route: str, scope: Scope, **options: Unpack[Options]
    ) -> Callable[[HandlerT], HandlerT]:
        """Declare an operation at `route`, such as "GET /api/notes/{id}"."""
        method, path = route.split()

        def declare(handler: HandlerT) -> HandlerT:
            hints = get_type_hints(handler)
            description = inspect.getdoc(handler) or ""
            arguments, result = hints.get("args", NoArguments), hints["return"]
            self.operations.append(
                Operation(
                    self.tag, handler.__name__, description, method, path, scope, handler, arguments, result, **options
                )
            )
            return handler

        return declare

    def listen[HandlerT: Callable[..., Any]](self, listener: HandlerT) -> HandlerT:
        """Declare `def name(call: Call, event: SomeEvent) -> None` as a reaction to that event."""
        self.listeners.append((get_type_hints(listener)["event"], listener))
        return listener

    def job(self, *, cron: str | None = None, retries: int = 0) -> Callable[[Callable[..., None]], Job]:
        """Declare `def name(db: Session, **arguments) -> None` as background work, run in one transaction."""

        def declare(work: Callable[..., None]) -> Job:
            self.jobs.append(Job(f"{self.tag}.{work.__name__}", work, cron, retries))
            return self.jobs[-1]

        return declare
