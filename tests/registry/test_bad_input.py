"""Schemathesis's values for every operation, through REST and MCP. None may fail the server.

FUZZ_EXAMPLES and FUZZ_SEED ask for a longer run, or another one.
"""

import json
import os
import random
import re

import hypothesis
import schemathesis
from hypothesis import HealthCheck, Phase
from schemathesis import GenerationMode

from scribe.main import OPERATIONS
from tests.registry.arguments import World, fields_of, is_id

EXAMPLES, SEED = int(os.environ.get("FUZZ_EXAMPLES", "3")), int(os.environ.get("FUZZ_SEED", "1"))
# Scribe would call or write to what these name, so they are never sent.
ADDRESS = re.compile(r"(^|_)(url|hosts?|port|endpoint|target)$")
AWKWARD = [
    *(None, True, 0, -1, 2**31, 2**64, 1e308, [], [None], [[]], {}, {"": None}),
    *("", " ", "\x00", "\ud800", "\r\n", "%_\\", "[", "'\"", "../..", "[[#0]]", "İß\u202e🦓" * 100, "a" * 5000),
    *("0001-01-01", "9999-12-31", "[1]", "{}", "http://[", "$(", "**/["),
]
ACCOUNT_DOMAINS = ("accounts", "sign-in", "admin")


def generated(described):
    """Arguments that fit the schema, and arguments that do not."""
    found = []
    for mode in GenerationMode:

        @hypothesis.seed(SEED)
        @hypothesis.settings(
            max_examples=EXAMPLES,
            phases=[Phase.generate],
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        @hypothesis.given(described.as_strategy(mode))
        def collect(case):
            parts = (case.path_parameters, case.query, case.body)
            found.append({name: value for part in parts if isinstance(part, dict) for name, value in part.items()})

        collect()
    return found


def attempts(operation, described, working, chance):
    """A made-up id gets no further than 404, so values are also tried among arguments that work."""
    fields = fields_of(operation)[0]
    for arguments in generated(described) if fields else [{}]:
        yield arguments
        yield working | {name: value for name, value in arguments.items() if not is_id(name, fields.get(name, {}))}
    for name in fields:
        for value in chance.sample(AWKWARD, min(EXAMPLES - 2, len(AWKWARD))):
            yield working | {name: value}


def rest_status(client, operation, arguments):
    def in_url(value):
        return "".join(f"%{byte:02x}" for byte in str(value).encode(errors="surrogatepass"))

    in_path = re.findall(r"{(\w+)}", operation.path)
    path = operation.path.format_map({name: in_url(arguments.get(name, 1)) for name in in_path})
    rest = {name: value for name, value in arguments.items() if name not in in_path}
    if operation.takes_json:
        return client.http.request(operation.method, path, content=json.dumps(rest, default=str)).status_code
    query = "&".join(f"{in_url(name)}={in_url(value)}" for name, value in rest.items())
    return client.http.request(operation.method, f"{path}?{query[:60_000]}", content=b"\x00\xff{").status_code


def tool_status(client, operation, arguments):
    """Sent by hand, since a real client would refuse some of it."""
    call = {
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": {"name": operation.name, "arguments": arguments},
    }
    headers = {"accept": "application/json, text/event-stream", "content-type": "application/json"}
    response = client.http.post("/mcp", content=json.dumps(call, default=str), headers=headers)
    if response.is_error:
        return response.status_code
    result = response.json()["result"]
    return json.loads(result["content"][0]["text"])["status"] if result.get("isError") else 200


def test_no_input_fails_the_server(own_server):
    server = own_server.start()
    owner, friend = server.new_user(admin=True), server.new_user()
    world, browser = World(server, owner, "zebra", {"email": friend.user.email}), owner.browser()
    document = schemathesis.openapi.from_dict(owner.get("/api/openapi.json"))
    in_order = sorted(OPERATIONS, key=lambda op: (op.domain in ACCOUNT_DOMAINS, op.method == "DELETE"))
    working = {
        op: (op.scope in ("read", "write") and world.working_arguments(op)) or world.plain_arguments(op)
        for op in in_order
    }
    chance, statuses, failures = random.Random(SEED), [], []
    for operation in in_order:
        if operation.domain in ACCOUNT_DOMAINS and operation.method != "GET":  # the last one may have signed it out
            browser = server.new_user(admin=True).browser()
        for tried in attempts(operation, document[operation.path][operation.method], working[operation], chance):
            arguments = {name: value for name, value in tried.items() if not ADDRESS.search(name)}
            answers = [rest_status(browser, operation, arguments)]
            answers += [tool_status(owner, operation, arguments)] if operation.tool else []
            statuses += answers
            if max(answers) >= 500:
                failures.append((operation.name, answers, ascii(arguments)[:300]))
    assert failures == []
    assert "Traceback" not in server.log.read_text()
    assert sum(status < 300 for status in statuses) > len(statuses) / 5
