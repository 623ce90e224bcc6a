import pytest

from scribe.records.models import Share
from tests.support.server import Server


@pytest.fixture(scope="session")
def server():
    with Server() as server:
        server.start().new_user().wait_until_embedded()
        yield server
        assert "Traceback" not in server.log.read_text(), server.log.read_text()


@pytest.fixture
def own_server():
    """Not yet started, for tests that stop it or change the whole instance."""
    with Server() as server:
        yield server


@pytest.fixture
def me(server):
    return server.new_user("Author")


@pytest.fixture
def other(server):
    return server.new_user("Colleague")


@pytest.fixture
def share(server):
    def grant(record, client, role):
        with server.database() as db:
            db.add(Share(record_id=record["id"], user_id=client.user.id, role=role))

    return grant


@pytest.fixture
def admin(server):
    """Signed in with a cookie, as admin operations need."""
    return server.new_user("Admin", admin=True).browser()
