from contextlib import closing

import httpx2
import pytest
from sqlalchemy import text

from scribe.forges.models import Forge
from tests.forges.stand_ins import TOKEN, GitHub, GitLab, SigningGitLab
from tests.support.client import refusal
from tests.support.server import eventually

TOTAL = "def total(lines):\n    return sum(line.price for line in lines)\n"
TAXED = TOTAL.replace("line.price", "line.price * TAX")


@pytest.fixture(params=[GitHub, GitLab])
def forge(request, tmp_path, allow):
    with closing(request.param(tmp_path)) as forge:
        allow(forge.url)
        allow(forge.download_url)
        forge.repository.commit({"src/cart.py": TOTAL})
        yield forge


class Shop:
    """A project on the forge, with one snippet."""

    def __init__(self, server, me, forge):
        self.server, self.me, self.forge = server, me, forge
        self.connection = me.browser().post("/api/forges", kind=forge.kind, url=forge.url, token=TOKEN)
        self.project_id = me.project(repos=[{"remote": forge.remote}])["id"]
        place = {"repo": "shop", "path": "src/cart.py", "symbol": "total"}
        made = me.post("/api/snippets", title="Cart total", code=TOTAL, locations=[place], project_id=self.project_id)
        self.path = f"/api/snippets/{made['id']}"

    def deliver(self, secret=None, branch="main"):
        push = self.forge.push(secret or self.connection["webhook_secret"], branch)
        return httpx2.post(self.connection["webhook_url"], verify=False, **push).status_code

    def settled(self):
        """The snippet, once no scan is waiting."""
        waiting = text(
            "SELECT count(*) FROM procrastinate_jobs WHERE task_name = 'ledger.scan_forge' AND args ->> 'user_id' = :id"
        )

        def is_idle():
            with self.server.database() as db:
                return not db.scalar(waiting, {"id": str(self.me.user.id)})

        eventually(is_idle)
        return self.me.get(self.path)

    def after_push(self, files):
        self.forge.repository.commit(files)
        assert self.deliver() == 200
        return self.settled()


@pytest.fixture
def shop(server, me, forge):
    return Shop(server, me, forge)


def test_pushes_take_a_snippet_through_every_mark(me, forge, shop):
    assert shop.after_push({"src/cart.py": "import os\n\n\n" + TOTAL})["drift"] == "current"
    forge.requests.clear()
    shop.after_push({"README.md": "Unrelated"})
    assert not [path for path in forge.requests if "/blobs/" in path]
    diverged = shop.after_push({"src/cart.py": TAXED})
    assert diverged["drift"] == "diverged"
    assert "+    return sum(line.price * TAX" in diverged["diff"]
    assert shop.deliver() == 200
    assert shop.settled() == diverged
    accepted = me.tool("accept_snippet_source", id=diverged["id"])
    assert (accepted["code"], accepted["drift"], accepted["version"]) == (TAXED, "current", 2)
    assert shop.after_push({"src/cart.py": None})["drift"] == "missing"


@pytest.mark.parametrize("forge", [GitHub, GitLab, SigningGitLab], indirect=True)
def test_only_a_signed_push_to_the_default_branch_is_acted_on(forge, shop):
    assert shop.deliver(secret="whsec_d3Jvbmc=") == 401
    assert httpx2.post(shop.connection["webhook_url"], json={}, verify=False).status_code == 401
    assert shop.deliver(branch="feature") == 200
    assert (shop.settled()["drift"], forge.requests) == (None, [])
    assert shop.after_push({})["drift"] == "current"


def test_an_outage_is_unknown_and_never_missing(forge, shop):
    cut_short = (200, {"content-length": 900}, b"def")
    for forge.outage_at, forge.outage in [
        ("", (503, {}, b"")),
        ("", (404, {}, {})),
        ("/tree", (200, {}, b"<html>")),
        ("/blobs/", cut_short),
    ]:
        assert shop.after_push({})["drift"] == "unknown"
    forge.outage = None
    assert shop.after_push({})["drift"] == "current"


def test_a_rate_limit_is_waited_out(forge, shop):
    forge.outage = forge.rate_limit()
    assert "limiting" in shop.after_push({})["drift_reason"]
    assert shop.after_push({})["drift"] == "unknown"
    assert len(forge.requests) == 1


def test_a_scan_reads_past_paging_truncation_and_gaps_in_the_archive(me, forge, shop):
    files = {f"{folder}/m{n}.py": f"def f{n}(): pass" for folder in ("a", "a/b", "z z") for n in range(15)}
    forge.repository.commit(files | {".gitattributes": "a/m1.py export-ignore\na/m2.py linguist-generated\n"})
    me.tool("scan_project", id=shop.project_id)
    assert shop.settled()["drift"] == "current"
    coverage = me.get("/api/shapes/coverage", project_id=shop.project_id)
    assert (coverage["shapes"], coverage["repositories"][0]["commit"]) == (45, forge.head())
    assert len([path for path in forge.requests if "/blobs/" in path]) == 2
    assert "authorization" not in str(forge.download_headers).lower()
    shop.after_push({"a/m3.py": None})
    assert me.get("/api/shapes", project_id=shop.project_id)["total"] == 44


def test_a_token_is_sealed_never_returned_and_its_owners_alone(server, me, other, forge, shop):
    browser, path = me.browser(), f"/api/forges/{shop.connection['id']}"
    assert browser.post(f"{path}/test")["message"] == "Connected as tester."
    with server.database() as db:
        stored = db.get(Forge, shop.connection["id"])
    listed = str(browser.get("/api/forges"))
    assert TOKEN not in f"{stored} {listed} {shop.connection}"
    assert shop.connection["webhook_secret"] not in f"{stored} {listed}"
    assert refusal(other.browser().post, f"{path}/test").status == 404
    browser.patch(path, token="expired")
    assert "refused the token" in browser.post(f"{path}/test")["message"]
    browser.delete(path)
    assert refusal(me.post, f"{shop.path}/check").reply["code"] == "no_forge"


def test_a_private_forge_is_not_called_until_an_admin_allows_it(me, tmp_path):
    with closing(GitHub(tmp_path)) as forge:
        browser = me.browser()
        connection = browser.post("/api/forges", kind="github", url=forge.url, token=TOKEN)
        assert "private address" in browser.post(f"/api/forges/{connection['id']}/test")["message"]
        assert forge.requests == []


@pytest.mark.parametrize("forge", [GitHub], indirect=True)
def test_a_colleague_cannot_make_my_connection_read_for_them(other, share, forge, shop):
    share({"id": shop.project_id}, other, "editor")
    other.post(f"/api/projects/{shop.project_id}/repos", remote=forge.remote)
    assert other.post("/api/scans", remote=forge.remote, commit="", files={}, is_default_branch=True)["is_saved"]
    other.patch(shop.path, locations=[{"repo": "shop", "path": "private.py", "symbol": "total"}])
    assert shop.after_push({"private.py": TAXED})["diff"] == ""
    assert other.get("/api/shapes", project_id=shop.project_id)["total"] == 0
