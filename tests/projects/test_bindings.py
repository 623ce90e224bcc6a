import pytest

from tests.support.client import ids, offered, refusal


def primer(client, remote=None, root="/src/shop", cwd=None, **fields):
    return client.session(cwd=cwd or root, repo={"remote": remote, "root": root}, **fields).start()["context"]


@pytest.mark.parametrize(
    ("bound", "seen"),
    [
        ("git@example.com:Acme/shop.git", "https://token:s3cret@example.com/acme/shop/"),
        ("https://example.com/acme/shop", "ssh://git@example.com:2222/acme/shop.git"),
        ("example.com/acme/shop", "git@ssh.example.com:acme/shop"),
        ("git@ssh.dev.azure.com:v3/acme/web/shop", "https://acme@dev.azure.com/acme/web/_git/shop"),
    ],
)
def test_every_form_of_a_remote_is_one_project(me, bound, seen):
    me.project("Webshop", repos=[{"remote": bound}], goal="Sell hats", color="#0af")
    assert "Sell hats" in primer(me, seen, root="/elsewhere", cwd="/elsewhere/app/api")
    assert "not bound" in primer(me, "git@example.com:other/shop.git")


def test_credentials_in_a_remote_are_not_stored(me):
    project = me.project(repos=[{"remote": "https://me:s3cret@example.com/acme/shop.git"}])
    assert project["repos"] == [{"remote": "https://example.com/acme/shop.git", "subpath": ""}]


def test_without_a_remote_the_machine_and_root_serve(me):
    me.session(cwd="/src/shop", repo={"root": "/src/shop"}, machine="desk").tool("create_project", title="Local")
    assert "Local" in primer(me, machine="desk", cwd="/src/shop/app")
    assert "not bound" in primer(me, machine="laptop")
    assert "not bound" in primer(me, machine="desk", root="/old/shop")


def test_a_folder_keeps_its_project_when_it_gets_a_remote(me):
    remote = "git@example.com:acme/first-push.git"
    me.session(cwd="/src/shop", repo={"root": "/src/shop"}, machine="desk").tool("create_project", title="Local")
    assert "Local" in primer(me, remote, machine="desk")
    assert "not bound" in primer(me, remote, machine="laptop")
    me.project("Published", repos=[{"remote": remote}])
    assert "Published" in primer(me, remote, machine="desk")


def test_a_renamed_remote_is_led_back_to_its_project(me):
    old, new = "git@example.com:acme/hats.git", "git@example.com:acme/millinery.git"
    project = me.project("Hats", repos=[{"remote": old}])
    session = me.session(cwd="/src/shop", repo={"remote": new, "root": "/src/shop"})
    assert "renamed or moved, bind_repository" in session.start()["context"]
    session.tool("bind_repository", id=project["id"])
    assert "Hats" in primer(me, new, root="/src/millinery")
    assert "Hats" in primer(me, old)


def test_a_monorepo_binds_folders(me):
    remote = "git@example.com:acme/mono.git"
    me.project("Everything", repos=[{"remote": remote}])
    api = me.project("Api", repos=[{"remote": remote, "subpath": "./services/api/"}])
    rule = me.post("/api/rules", title="Typed", writes=[{"path": "*.py"}], project_id=api["id"])
    assert "Api" in primer(me, remote, cwd="/src/shop/services/api/tests")
    assert "Everything" in primer(me, remote, cwd="/src/shop/services/api_v2")
    session = me.session(api)
    assert offered(session.write("/src/shop/tools/x.py", "")) == []
    assert offered(session.write("/src/shop/services/api/x.py", "")) == [rule["id"]]


def test_a_repository_has_one_project_for_each_user(me, other):
    first = me.project()
    assert refusal(me.project, "Second", repos=first["repos"]).reply["code"] == "already_bound"
    assert other.project("Theirs", repos=first["repos"])["repos"] == first["repos"]
    assert me.tool("unbind_repository", id=first["id"], **first["repos"][0]).get("repos") is None
    assert me.project("Second", repos=first["repos"])["repos"] == first["repos"]


def test_two_windows_with_one_key_never_cross(me):
    shop, blog = me.project("Shop"), me.project("Blog")
    in_shop, in_blog = me.session(shop), me.session(blog)
    for session, use_id in ((in_shop, "toolu_1"), (in_blog, "toolu_2")):
        session.event("tool", tool={"name": "mcp__scribe__create_note", "use_id": use_id})
    note = me.tool("create_note", _use_id="toolu_1", title="Hats")
    assert (note["project"], me.tool("create_note", _use_id="toolu_2", title="Posts")["project"]) == ("Shop", "Blog")
    assert ids(in_shop.tool("list_notes")) == [note["id"]]
    assert in_shop.tool("list_notes", project_id=None)["total"] == 2
    assert "project" not in in_shop.tool("create_rule", title="Global", project_id=None)
    assert "project" not in me.tool("create_note", _use_id="toolu_unknown", title="Loose")


def test_entering_a_project_steers_new_records(me):
    project, session = me.project(goal="Sell hats"), me.session(cwd="/tmp/scratch")
    assert "project_id" in refusal(session.tool, "enter_project").message
    assert "Sell hats" in session.tool("enter_project", project_id=project["id"])["primer"]
    assert session.tool("create_task", title="Count stock")["project_id"] == project["id"]


def test_windows_paths_lead_to_the_same_folders_and_cues(me):
    project = me.project(repos=[{"remote": "git@example.com:acme/mono.git", "subpath": "my app"}])
    rule = me.post("/api/rules", title="Typed", writes=[{"path": "my app/src/*.py"}], project_id=project["id"])
    root = "C:\\Users\\Jo Doe\\mono"
    session = me.session(cwd=f"{root}\\my app", repo={"remote": "https://example.com/acme/mono", "root": root})
    assert f"project #{project['id']}" in session.start()["context"]
    assert offered(session.write(f"c{root[1:]}\\my app\\src\\a.py", "")) == [rule["id"]]
