"""Operations as routes."""

import json
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from fastapi import Request, Response
from fastapi.responses import JSONResponse
from pydantic_core import to_jsonable_python
from sqlmodel import Session
from starlette.requests import ClientDisconnect
from starlette.routing import Route

from scribe.core.call import Call, Exchange
from scribe.core.errors import Invalid, ScribeError, TooLarge, Unavailable
from scribe.core.operations import Operation
from scribe.core.runtime import Outcome, Runtime, authorize, perform
from scribe.core.settings import scratch_folder

# Room for a 1 MB text in which every character is escaped.
MAX_REQUEST_BYTES = 8 * 2**20
# Parsed JSON can take 30 times its size, which only those who are signed in may ask for.
_MAX_PUBLIC_BYTES = 2**17


def error_response(error: ScribeError) -> Response:
    return JSONResponse(to_jsonable_python(error.payload()), error.status)


def rest_route(operation: Operation, runtime: Runtime) -> Route:
    limit = operation.upload_limit or (_MAX_PUBLIC_BYTES if operation.scope == "public" else MAX_REQUEST_BYTES)

    def work(db: Session, exchange: Exchange, outcome: Outcome) -> Response:
        request, body = exchange.request, exchange.upload
        outcome.user = runtime.identify(db, request, operation.scope)
        outcome.channel = "rest" if outcome.user.key_id else "browser"
        body.seek(0)
        query = request.query_params
        arguments = {name: query.getlist(name) if name in operation.list_fields else query[name] for name in query}
        if operation.takes_json:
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
                await runtime.transact(
                    lambda db: authorize(runtime.identify(db, request, operation.scope), operation.scope)
                )
            with SpooledTemporaryFile(MAX_REQUEST_BYTES, dir=str(scratch_folder())) as body:
                await _receive(request, body, limit)
                if operation.when_overloaded and runtime.is_overloaded:
                    body.seek(0)
                    if reply := operation.when_overloaded(_json_object(body.read())):
                        return Response(reply.model_dump_json(), media_type="application/json")
                exchange = Exchange(request, body)
                outcome = Outcome(operation, "rest", exchange.client_address)
                return await runtime.run(outcome, lambda db: work(db, exchange, outcome))
        except ScribeError as error:
            return error_response(error)
        except ClientDisconnect:
            return error_response(Invalid("The request broke off before its end."))
        except OSError as error:
            return error_response(Unavailable(f"The server could not keep the upload: {error.strerror}."))

    return Route(operation.path, endpoint, methods=[operation.method], name=operation.name)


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
