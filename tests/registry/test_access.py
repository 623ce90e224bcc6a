"""Every operation, as everyone who should not get through. A new operation is covered without being named here."""

from types import SimpleNamespace

import pytest
from sqlalchemy import select
from sqlmodel import SQLModel

from scribe.core.tables import kept_tables
from scribe.main import OPERATIONS
from tests.registry.arguments import World, as_id, fields_of, is_id
from tests.registry.calls import everywhere, through_mcp, through_rest
from tests.support.client import Client, refusal
from tests.support.server import Server

SECRET, SHARED, COMMON = "qqsecretqq", "qqsharedqq", "zebra"
PUBLIC = {"get_health", "advertise_plugin", "fetch_plugin", "receive_webhook"}
# Deletes go last, so that the other calls still find their targets.
FOR_USERS = sorted(
    (op for op in OPERATIONS if op.scope not in ("public", "admin")), key=lambda op: op.method == "DELETE"
)
STAMPS = {"last_used_at", "last_hook_at", "last_tool_at"}


@pytest.fixture(scope="module")
def scene():
    with Server() as server:
        server.start()
        intruder, viewer, editor, friend, owner = (server.new_user() for _ in range(5))
        friends = {"email": friend.user.email}
        own = World(server, intruder, COMMON, friends)
        before = stored(server)
        shared = World(server, owner, f"{COMMON} {SHARED}", friends | {"remote": "example.com/acme/shared"})
        before_secrets = stored(server)
        secret = World(server, owner, f"{COMMON} {SECRET}", friends)
        secret_rows = {table: rows - before_secrets[table] for table, rows in stored(server).items()}
        own_calls, shared_calls, secret_calls = map(working_calls, (own, shared, secret))
        secret_ids = {op: secret.working_ids(op, arguments) for op, arguments in secret_calls.items()}
        # Wherever the owner can, what is shared is made to refer to what is not.
        for operation, arguments in swapped(shared_calls, secret_ids):
            stays_shared = arguments.get("id") in shared.ids and arguments.get("project_id") != secret.project_id
            if stays_shared and operation.method != "DELETE" and "merge" not in operation.name:
                shared.attempt(operation, arguments, keep=True)
        for client, role in ((viewer, "viewer"), (editor, "editor")):
            owner.post(f"/api/records/{shared.project_id}/shares", email=client.user.email, role=role)
        owner.wait_until_embedded()
        owners_rows = {table: rows - before[table] for table, rows in stored(server).items()}
        secret_rows = {table: rows & owners_rows[table] for table, rows in secret_rows.items()}
        yield SimpleNamespace(**locals())
        assert "Traceback" not in server.log.read_text(), server.log.read_text()


def stored(server):
    """Every row that is worth keeping, as comparable values."""
    kept = {"claims"} | {table.name for table in kept_tables()}
    with server.engine.connect() as connection:
        return {
            table: {
                tuple(
                    (name, value if isinstance(value, int) else repr(value))
                    for name, value in row.items()
                    if name not in STAMPS
                )
                for row in connection.execute(select(table)).mappings()
            }
            for table in SQLModel.metadata.tables.values()
            if table.name in kept - {"audit_entries"}
        }


def working_calls(world):
    found = {operation: world.working_arguments(operation) for operation in FOR_USERS if id_fields(operation)}
    return {operation: arguments for operation, arguments in found.items() if arguments is not None}


def id_fields(operation):
    return {name: schema for name, schema in fields_of(operation)[0].items() if is_id(name, schema)}


def swapped(calls, foreign_ids):
    """Calls that work, each with one id exchanged for a foreign one."""
    return [(op, calls[op] | {name: value}) for op in calls for name, value in foreign_ids.get(op, {}).items()]


def aimed_at(world, calls, scene):
    """The calls that work for the world's owner, in other words, and a try of every id where there is doubt."""
    aimed = []
    for operation in FOR_USERS:
        plain = scene.own.plain_arguments(operation)
        if operation in calls:
            aimed.append((operation, calls[operation] | plain))
        if "id" in id_fields(operation) and (operation not in calls or operation.method == "GET"):
            others = {
                name: as_id(schema, world.project_id)
                for name, schema in id_fields(operation).items()
                if name in fields_of(operation)[1]
            }
            aimed += [(operation, plain | others | {"id": value}) for value in world.ids if value not in scene.own.ids]
    return aimed


def all_reading(scene):
    calls = [(op, scene.own.plain_arguments(op)) for op in FOR_USERS if op.scope == "read" or op.method == "GET"]
    searches = [(op, arguments | {"q": COMMON}) for op, arguments in calls if "q" in fields_of(op)[0]]
    return calls + searches


def assert_untouched(scene, rows, before, may_refer=()):
    """None of `rows` has changed, and no new row refers to one."""
    after = stored(scene.server)
    assert {table.name: gone for table in rows if (gone := (rows[table] & before[table]) - after[table])} == {}
    ids = {table: {dict(row).get("id") for row in rows[table]} - {None} for table in rows}
    intrusions = [
        (table.name, row)
        for table in after
        if table.name not in may_refer
        for row in after[table] - before[table]
        for key in table.foreign_keys
        if dict(row)[key.parent.name] in ids.get(key.column.table, ())
        and not any(agree_on(old, row, [*table.primary_key, key.parent]) for old in before[table])
    ]
    assert intrusions == []


def agree_on(one, other, columns):
    """An edit of a row may keep a reference that the row had."""
    return all(dict(one)[column.name] == dict(other)[column.name] for column in columns)


def assert_discreet(answers, *words):
    assert [answer for answer in answers if answer.status >= 500 or any(word in answer.text for word in words)] == []


def test_the_walk_reaches_nearly_every_operation_with_arguments_that_work(scene):
    with_ids = [operation.name for operation in FOR_USERS if id_fields(operation)]
    unreached = set(with_ids) - {operation.name for operation in scene.secret_calls}
    assert len(unreached) < len(with_ids) / 5, unreached


def test_nobody_and_a_revoked_key_get_only_what_is_public(scene):
    assert {op.name for op in OPERATIONS if op.scope == "public" and op.domain != "sign-in"} <= PUBLIC
    revoked = scene.server.new_key(scene.owner.user, "write")
    revoked.delete(f"/api/api-keys/{revoked.get('/api/api-keys')['items'][0]['id']}")
    for client in (Client(scene.server.url), revoked):
        answers = [
            through_rest(client, op, scene.secret_calls.get(op, {})) for op in OPERATIONS if op.scope != "public"
        ]
        assert {answer.status for answer in answers} == {401}
        for operation in filter(lambda operation: operation.tool, OPERATIONS):
            call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": operation.name}}
            headers = {"mcp-method": "tools/call", "accept": "application/json, text/event-stream"}
            assert refusal(client.request, "POST", "/mcp", json=call, headers=headers).status == 401


def test_each_scope_keeps_out_the_ones_below(scene):
    reader = scene.server.new_key(scene.owner.user, "read")
    admins_key = scene.server.new_user(admin=True)
    before = stored(scene.server)
    for client, barred in (
        (reader, ("write", "browser", "admin")),
        (admins_key, ("browser", "admin")),
        (scene.owner.browser(), ("admin",)),
    ):
        calls = [(op, scene.secret_calls.get(op, {})) for op in OPERATIONS if op.scope in barred]
        answers = [through_rest(client, *call) for call in calls] + (through_mcp(client, calls) if client.key else [])
        assert [answer for answer in answers if answer.status != 403] == []
    reads = [call for call in [*scene.secret_calls.items(), *all_reading(scene)] if call[0].scope == "read"]
    assert_discreet([through_rest(reader, *call) for call in reads] + through_mcp(reader, reads))
    assert stored(scene.server) == before


def test_a_stranger_learns_nothing_and_changes_nothing(scene):
    before = stored(scene.server)
    calls = swapped(scene.own_calls, scene.secret_ids) + aimed_at(scene.secret, scene.secret_calls, scene)
    assert_discreet(everywhere(scene.intruder, calls + all_reading(scene)), SECRET, SHARED)
    assert_untouched(scene, scene.owners_rows, before)


def test_an_admin_is_a_stranger_too(scene):
    overseeing = [(op, {}) for op in OPERATIONS if op.scope == "admin" and op.method == "GET" and not op.returns_file]
    calls = [call for call in aimed_at(scene.secret, scene.secret_calls, scene) if call[0].scope == "read"]
    assert_discreet(
        everywhere(scene.server.new_user(admin=True), calls + overseeing + all_reading(scene)), SECRET, SHARED
    )


def test_a_viewer_sees_only_what_is_shared_and_changes_nothing(scene):
    before = stored(scene.server)
    calls = (
        all_reading(scene)
        + swapped(scene.shared_calls, scene.secret_ids)
        + aimed_at(scene.shared, scene.shared_calls, scene)
    )
    answers = everywhere(scene.viewer, [call for call in calls if call[0].name != "leave_share"])
    assert any(SHARED in answer.text for answer in answers)
    assert_discreet(answers, SECRET)
    assert_untouched(scene, scene.owners_rows, before, may_refer={"bindings", "ideas"})


def test_an_editor_changes_the_project_but_not_who_has_it_nor_anything_else(scene):
    before, project = stored(scene.server), f"/api/records/{scene.shared.project_id}"
    shares = scene.owner.get(f"{project}/shares")
    calls = swapped(scene.shared_calls, scene.secret_ids) + aimed_at(scene.shared, scene.shared_calls, scene)
    calls = sorted(
        (call for call in calls if call[0].name != "leave_share"), key=lambda call: call[0].method == "DELETE"
    )
    assert_discreet(everywhere(scene.editor, all_reading(scene) + calls + all_reading(scene)), SECRET)
    assert stored(scene.server) != before
    assert_untouched(scene, scene.secret_rows, before)
    assert (scene.owner.get(project)["role"], scene.owner.get(f"{project}/shares")) == ("owner", shares)
