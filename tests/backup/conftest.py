from types import SimpleNamespace

import pytest

from tests.registry.arguments import World
from tests.support.server import Server


@pytest.fixture(scope="package")
def origin():
    """An instance with every kind of record and relation, and its backup."""
    with Server() as server:
        server.start()
        owner, friend = server.new_user("Owner", admin=True), server.new_user("Friend")
        world = World(server, owner, 'Naïve "text"\\ with 🦓', {"email": friend.user.email})
        world.relate_everything()
        purged = owner.post("/api/notes", title="Purged")
        target = owner.post("/api/notes", title="Xylophone tuning", tags=["a/b"])
        body = f"See [[#{target['id']}|it]], [[#{purged['id']}]] and `[[#{target['id']}]]`.\r\n\ttab\x01"
        source = owner.post("/api/notes", title="Pointer", body=body)
        owner.patch(f"/api/notes/{source['id']}", title="Renamed pointer")
        for note in (purged, owner.post("/api/notes", title="In the trash")):
            owner.delete(f"/api/notes/{note['id']}")
        owner.browser().delete(f"/api/trash/{purged['id']}")
        archive = server.home / "backup.tar"
        result = server.cli("backup", archive)
        assert result.returncode == 0, result.stderr
        yield SimpleNamespace(server=server, owner=owner, friend=friend, archive=archive, target=target, source=source)
