from tests.forges.gitea import running_gitea
from tests.support.client import Client
from tests.support.repository import Repository
from tests.support.server import eventually

TOTAL = "export function total(lines: Line[]) {\n  return lines.reduce((sum, line) => sum + line.price, 0)\n}\n"


def test_a_push_to_a_real_gitea_turns_a_snippet_diverged(me, allow, tmp_path):
    with running_gitea() as (url, token):
        allow(url)
        gitea, browser = Client(f"{url}/api/v1", key=token), me.browser()
        gitea.http.headers["content-type"] = "application/json"
        remote = gitea.post("/user/repos", name="Shop", private=True, default_branch="main")["clone_url"]
        repository = Repository(tmp_path, remote.replace("://", f"://acme:{token}@"))
        repository.commit(
            {"src/cart.ts": TOTAL} | {f"lib/m{n}.go": f"package lib\nfunc F{n}() {{}}\n" for n in range(27)}
        )
        repository.git("push", "-q", "origin", "main")
        eventually(lambda: not gitea.get("/repos/acme/Shop")["empty"])

        forge = browser.post("/api/forges", kind="gitea", url=url, token=token)
        assert browser.post(f"/api/forges/{forge['id']}/test")["message"] == "Connected as acme."
        project = me.project(repos=[{"remote": remote}])
        place = {"repo": "shop", "path": "src/cart.ts", "symbol": "total"}
        made = me.post("/api/snippets", title="Cart total", code=TOTAL, locations=[place], project_id=project["id"])
        snippet = f"/api/snippets/{made['id']}"
        me.post(f"/api/projects/{project['id']}/scan")
        assert eventually(lambda: me.get(snippet)["drift"]) == "current", me.get(snippet)
        assert me.get("/api/shapes", project_id=project["id"])["total"] == 28

        hook = {"url": forge["webhook_url"], "secret": forge["webhook_secret"], "content_type": "json"}
        gitea.post("/repos/acme/Shop/hooks", type="gitea", active=True, events=["push"], config=hook)
        repository.commit({"src/cart.ts": "const TAX = 1.2\n\n" + TOTAL.replace("line.price", "line.price * TAX")})
        repository.git("push", "-q", "origin", "main")
        eventually(lambda: me.get(snippet)["drift"] != "current")

    assert "+  return lines.reduce((sum, line) => sum + line.price * TAX, 0)" in me.get(snippet)["diff"]
    assert "diverged from its source" in me.session(project).write("/src/shop/src/cart.ts", "")["context"]
