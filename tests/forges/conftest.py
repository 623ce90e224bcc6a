import pytest


@pytest.fixture(scope="package")
def allow(server):
    """Lets the server call a forge that a test has started, by its address and port."""
    admin = server.new_user(admin=True).browser()
    before = admin.get("/api/settings/instance")["allowed_hosts"]
    hosts = list(before)

    def allow(url):
        hosts.append(url.removeprefix("http://"))
        admin.patch("/api/settings/instance", allowed_hosts=hosts)

    yield allow
    admin.patch("/api/settings/instance", allowed_hosts=before)
