"""The OpenAPI document. It is built on first use, since describing every operation would slow each start."""

from collections.abc import Iterable
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI

from scribe.core.operations import Operation
from scribe.core.schemas import Output


class Refusal(Output):
    error: str
    code: str


def openapi_document(operations: Iterable[Operation]) -> dict[str, Any]:
    described = FastAPI(title="Scribe", version=version("scribe"))
    for operation in operations:
        described.add_api_route(
            operation.path,
            lambda: None,
            methods=[operation.method],
            name=operation.name,
            operation_id=operation.name,
            description=operation.description,
            tags=[operation.domain],
            status_code=operation.status,
            response_model=None if operation.returns_file else operation.result,
            responses={"4XX": {"model": Refusal}},
            openapi_extra=_describe_arguments(operation),
        )
    document = described.openapi()
    document["components"]["securitySchemes"] = {"api_key": {"type": "http", "scheme": "bearer"}}
    return document


def _describe_arguments(operation: Operation) -> dict[str, Any]:
    """One input model spans the path and the query or body, which FastAPI cannot describe by itself."""
    schema = operation.schema
    required = schema.get("required", [])
    parameters, body = [], {}
    for name, field in schema["properties"].items():
        in_path = f"{{{name}}}" in operation.path
        if in_path or not operation.takes_json:
            place = "path" if in_path else "query"
            parameters.append({"name": name, "in": place, "required": name in required, "schema": field})
        else:
            body[name] = field
    description: dict[str, Any] = {"parameters": parameters, "x-scope": operation.scope}
    if operation.scope in ("read", "write"):
        description["security"] = [{"api_key": []}]
    if body:
        body_schema = schema | {"properties": body, "required": [name for name in required if name in body]}
        description["requestBody"] = {"required": True, "content": {"application/json": {"schema": body_schema}}}
    if operation.upload_limit:
        file = {"schema": {"type": "string", "format": "binary"}}
        description["requestBody"] = {"required": True, "content": {"application/octet-stream": file}}
    return description
