import re

import httpx2
import pytest


def get(server, path):
    return httpx2.get(server.url + path, verify=False)


@pytest.mark.parametrize("path", ["/", "/index.html", "/notes/12/edit", "/apiary", "/settings/v1.2"])
def test_any_page_is_the_app_under_a_strict_policy(server, path):
    page = get(server, path)
    policy = page.headers["content-security-policy"]
    nonce = re.search("'nonce-(.+?)'", policy)[1]
    assert f'nonce="{nonce}"' in page.text
    assert "script-src 'self';" in policy
    assert "unsafe" not in policy
    assert nonce not in get(server, path).text


@pytest.mark.parametrize("path", ["/api", "/api/nothing", "/mcp/x", "/plugin.git/x", "/.well-known/x", "/assets/x.js"])
def test_what_programs_ask_for_is_never_answered_with_the_page(server, path):
    reply = get(server, path)
    assert reply.status_code == 404
    assert "error" in reply.json()


def test_assets_are_compressed_and_kept_but_records_are_not_kept(server, me):
    script = get(server, re.search(r'src="(/assets/.+?\.js)"', get(server, "/").text)[1])
    assert script.headers["content-encoding"] == "gzip"
    assert "immutable" in script.headers["cache-control"]
    records = me.http.get("/api/notes").headers
    assert (records["cache-control"], records["x-content-type-options"]) == ("no-store", "nosniff")
