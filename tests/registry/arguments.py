"""Arguments with which an operation really succeeds, found from its schema, so that a new one needs no list."""

import io
import itertools
import re
from dataclasses import dataclass, field

from sqlalchemy import create_engine
from sqlmodel import Session
from starlette.requests import Request

from scribe.core.call import Call, Caller, Exchange
from scribe.core.errors import ScribeError
from scribe.core.runtime import perform
from scribe.main import OPERATIONS

# Values that a schema cannot express, by operation or by the name of a field.
PARTICULAR = {
    "edit_record": {"append": "More"},
    "create_snippet": {"locations": [{"repo": "shop", "path": "src/a.py"}]},
    "get_version": {"version": 1},
    "restore_version": {"version": 1},
    "create_forge": {"url": "http://127.0.0.1:1"},
}
BY_NAME = {"kind": "note", "remote": "example.com/acme/shop", "language": "python", "force": True}


def fields_of(operation):
    return operation.schema["properties"], operation.schema.get("required", [])


def is_id(name, schema):
    is_number = "'integer'" in str(schema) and "'object'" not in str(schema)
    return is_number and bool(re.search(r"(^|_)(id|ids|by|of)$", name))


def as_id(schema, value):
    return [value] if "'array'" in str(schema) else value


def sample(name, schema, text):
    schema = schema.get("anyOf", [schema])[0]
    if "enum" in schema or "const" in schema:
        return schema.get("enum", [schema.get("const")])[0]
    match schema.get("type"):
        case "object":
            return {part: sample(part, schema["properties"][part], text) for part in schema.get("required", [])}
        case "array":
            return [sample(name, schema["items"], text)]
        case "integer" | "number":
            return schema.get("minimum", 1)
    return BY_NAME.get(name, True if schema.get("type") == "boolean" else text)


@dataclass
class World:
    """One of everything that a user can create, with `text` wherever text goes."""

    server: object
    client: object
    text: str
    particular: dict = field(default_factory=dict)
    """For every operation that has such a field."""
    ids: list = field(default_factory=list)
    project_id: int | None = None

    def __post_init__(self):
        self.engine = create_engine(self.server.engine.url, pool_size=1)
        self.project_id = self.attempt(named("create_project"), {"title": self.text, "force": True}, keep=True).id
        self.ids.append(self.project_id)
        waiting = [
            op
            for op in OPERATIONS
            if op.status == 201 and op.scope in ("write", "browser") and op.name != "create_project"
        ]
        for _ in range(3):  # some need what others make
            waiting = [operation for operation in waiting if not self._create(operation)]

    def _create(self, operation):
        arguments = self.working_arguments(operation)
        reply = arguments is not None and self.attempt(operation, arguments, keep=True)
        if reply:
            found = map(int, re.findall(r'"id":(\d+)', reply.model_dump_json()))
            self.ids = list(dict.fromkeys([*self.ids, *found]))
        return reply

    def attempt(self, operation, arguments, *, keep=False):
        """The reply, or None. Nothing is kept unless asked."""
        request = Request({"type": "http", "method": "POST", "headers": [], "path": "/", "server": ("127.0.0.1", 1)})
        user = Caller(self.client.user.id, self.client.user.name)
        with Session(self.engine) as db:
            try:
                reply = perform(
                    operation, Call(db, user, "browser", exchange=Exchange(request, io.BytesIO())), arguments
                )
            except ScribeError:
                return None
            if keep:
                db.commit()
            return reply

    def plain_arguments(self, operation, text=None):
        """All that is required, ids aside."""
        fields, required = fields_of(operation)
        wanted = [name for name in fields if name in required or name in ("body", "force")]
        arguments = {
            name: sample(name, fields[name], text or self.text) for name in wanted if not is_id(name, fields[name])
        }
        arguments |= {name: value for name, value in self.particular.items() if name in fields}
        return arguments | PARTICULAR.get(operation.name, {})

    def working_arguments(self, operation):
        fields, required = fields_of(operation)
        needed = [name for name in required if is_id(name, fields[name])]
        plain = self.plain_arguments(operation)
        homes = [{"project_id": self.project_id}, {}] if "project_id" in fields and "project_id" not in needed else [{}]
        for home, values in itertools.product(homes, itertools.product(self.ids, repeat=len(needed))):
            arguments = (
                plain | home | {name: as_id(fields[name], value) for name, value in zip(needed, values, strict=True)}
            )
            if self.attempt(operation, arguments):
                return arguments
        return None

    def relate_everything(self):
        """Fill in every optional reference that an update will take."""
        for operation in OPERATIONS:
            if (
                operation.method in ("PATCH", "PUT")
                and operation.scope == "write"
                and (arguments := self.working_arguments(operation))
            ):
                for name, value in self.working_ids(operation, arguments).items():
                    self.attempt(operation, arguments | {name: value}, keep=True)

    def working_ids(self, operation, arguments):
        """A value that works for each id field, optional ones included."""
        found = {}
        for name, schema in fields_of(operation)[0].items():
            if is_id(name, schema):
                options = [arguments[name]] if name in arguments else [as_id(schema, value) for value in self.ids]
                if value := next((v for v in options if self.attempt(operation, arguments | {name: v})), None):
                    found[name] = value
        return found


def named(name):
    return next(operation for operation in OPERATIONS if operation.name == name)
