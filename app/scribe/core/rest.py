"""Operations as FastAPI routes."""

import json
from collections.abc import Awaitable, Callable
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from fastmcp.utilities.json_schema import dereference_refs
from pydantic_core import to_jsonable_python
from sqlmodel import Session

from scribe.core.call import Call, Exchange
from scribe.core.errors import Invalid, ScribeError, TooLarge
from scribe.core.operations import Operation, Router
from scribe.core.runtime import Outcome, Runtime, perform
from scribe.core.schemas import Output

# Room for a 1 MB text in which every character is escaped.
MAX_REQUEST_BYTES = 8 * 2**20


class Refusal(Output):
    error: str
    code: str


def error_response(error: ScribeError) -> Response:
    return JSONResponse(to_jsonable_python(error.payload()), error.status)


def rest_router(router: Router, runtime: Runtime) -> APIRouter:
    routes = APIRouter(tags=[router.tag])
    for operation in router.operations:
        schema = dereference_refs(operation.arguments.model_json_schema())
        routes.add_api_route(
            operation.path,
            _endpoint(operation, schema, runtime),
            methods=[operation.method],
            name=operation.name,
            operation_id=operation.name,
            description=operation.description,
            status_code=operation.status,
            response_model=None if operation.returns_file else operation.result,
            responses={"4XX": {"model": Refusal}},
            openapi_extra=_describe_arguments(operation, schema),
        )
    return routes


def _takes_json(operation: Operation) -> bool:
    return operation.method not in ("GET", "DELETE") and not operation.upload_limit


def _describe_arguments(operation: Operation, schema: dict[str, Any]) -> dict[str, Any]:
    """One input model spans the path and the query or body, which FastAPI cannot describe by itself."""
    required = schema.get("required", [])
    parameters, body = [], {}
    for name, field in schema["properties"].items():
        in_path = f"{{{name}}}" in operation.path
        if in_path or not _takes_json(operation):
            place = "path" if in_path else "query"
            parameters.append({"name": name, "in": place, "required": name in required, "schema": field})
        else:
            body[name] = field
    description: dict[str, Any] = {"parameters": parameters, "x-scope": operation.scope}
    if body:
        body_schema = schema | {"properties": body, "required": [name for name in required if name in body]}
        description["requestBody"] = {"required": True, "content": {"application/json": {"schema": body_schema}}}
    if operation.upload_limit:
        file = {"schema": {"type": "string", "format": "binary"}}
        description["requestBody"] = {"required": True, "content": {"application/octet-stream": file}}
    return description


def _endpoint(operation: Operation, schema: dict[str, Any], runtime: Runtime) -> Callable[..., Awaitable[Response]]:
    list_fields = {
        name
        for name, field in schema["properties"].items()
        if any(option.get("type") == "array" for option in field.get("anyOf", [field]))
    }

    def work(db: Session, exchange: Exchange, outcome: Outcome) -> Response:
        request, body = exchange.request, exchange.upload
        outcome.user = runtime.identify(db, request, operation.scope)
        outcome.channel = "rest" if outcome.user.key_id else "browser"
        body.seek(0)
        query = request.query_params
        arguments = {name: query.getlist(name) if name in list_fields else query[name] for name in query}
        if _takes_json(operation):
            arguments |= _json_object(body.read())
        call = Call(db, outcome.user, outcome.channel, exchange=exchange)
        result = perform(operation, call, arguments | request.path_params)
        if not isinstance(result, Response):
            result = Response(result.model_dump_json(), operation.status, media_type="application/json")
        result.raw_headers += [header for header in exchange.response.raw_headers if header[0] == b"set-cookie"]
        return result

    async def endpoint(request: Request) -> Response:
        try:
            if operation.upload_limit:  # a stranger must not be able to fill the disk
                await runtime.transact(lambda db: runtime.identify(db, request, operation.scope))
            with SpooledTemporaryFile(MAX_REQUEST_BYTES) as body:
                await _receive(request, body, operation.upload_limit or MAX_REQUEST_BYTES)
                if operation.when_overloaded and runtime.is_overloaded:
                    body.seek(0)
                    if reply := operation.when_overloaded(_json_object(body.read())):
                        return Response(reply.model_dump_json(), media_type="application/json")
                exchange = Exchange(request, body)
                outcome = Outcome(operation, "rest", exchange.client_address)
                return await runtime.run(outcome, lambda db: work(db, exchange, outcome))
        except ScribeError as error:
            return error_response(error)

    return endpoint


async def _receive(request: Request, body: IO[bytes], limit: int) -> None:
    async for block in request.stream():
        if body.tell() + len(block) > limit:
            raise TooLarge(f"The request body is over the limit of {limit / 2**20:g} MB.")
        body.write(block)


def _json_object(body: bytes) -> dict[str, Any]:
    try:
        value = json.loads(body or b"{}")
    except (ValueError, RecursionError) as error:
        raise Invalid(f"The request body is not valid JSON: {error}.") from None
    if not isinstance(value, dict):
        raise Invalid("The request body must be a JSON object.")
    return value
