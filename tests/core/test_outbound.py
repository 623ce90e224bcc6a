import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx2
import pytest

from scribe.core.outbound import guarded_client, is_public


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        action, _, argument = self.path[1:].partition("?")
        self.send_response(302 if action == "redirect" else 200)
        self.send_header("location", argument)
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(b"x" * 200_000 if action == "large" else str(self.headers["private-token"]).encode())
            for _ in range(50 * (action == "slow")):
                time.sleep(0.05)
                self.wfile.write(b".")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def hosts():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as one, ThreadingHTTPServer(("127.0.0.1", 0), Site) as two:
        for site in (one, two):
            threading.Thread(target=site.serve_forever, args=(0.05,), daemon=True).start()
        yield [f"127.0.0.1:{site.server_port}" for site in (one, two)]
        one.shutdown()
        two.shutdown()


def test_a_private_host_needs_to_be_allowed_even_after_a_redirect(hosts):
    home, elsewhere = hosts
    with pytest.raises(httpx2.HTTPError, match="private address"):
        guarded_client(f"http://{home.replace('127.0.0.1', 'localhost')}", []).get("/")
    with pytest.raises(httpx2.HTTPError, match="private address"):
        guarded_client(f"http://{home}", [home]).get(f"/redirect?http://{elsewhere}/")


def test_a_token_goes_to_its_own_host_alone(hosts):
    home, elsewhere = hosts
    with guarded_client(f"http://{home}", hosts, credentials={"private-token": "s3cret"}) as client:
        assert client.get("/redirect?/").text == "s3cret"
        assert client.get(f"/redirect?http://{elsewhere}/").text == "None"


def test_size_and_time_are_bounded(hosts):
    with guarded_client(f"http://{hosts[0]}", hosts, max_bytes=100_000, seconds=1) as client:
        with pytest.raises(httpx2.HTTPError, match="over the limit"):
            client.get("/large")
        with pytest.raises(httpx2.TimeoutException):
            client.get("/slow")


def test_which_addresses_are_public():
    private = [
        "10.0.0.1",
        "169.254.0.1",
        "100.64.0.1",
        "0.0.0.0",
        "::1",
        "fd00::1",
        "::ffff:127.0.0.1",
        "64:ff9b::a00:1",
    ]
    assert [address for address in [*private, "1.1.1.1"] if is_public(address)] == ["1.1.1.1"]
