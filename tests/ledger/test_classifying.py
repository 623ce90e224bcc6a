import pytest

from tests.support.client import refusal

SLUG = "def {0}({1}):\n    words = re.findall('[a-z]+', {1}.lower())\n    return '-'.join(words).strip('-')\n"
FETCH = "def {0}({1}):\n    reply = http.get({1}, timeout=5)\n    check(reply.status)\n    return reply.json()['all']\n"


@pytest.fixture
def slug(checkout):
    made = checkout.snippet(SLUG.format("slugify", "title"), "lib/text.py", "slugify")
    checkout.scan(
        {
            "lib/text.py": SLUG.format("slugify", "title"),
            "app/blog/urls.py": SLUG.format("to_url", "name") + FETCH.format("posts", "url"),
            "app/shop.py": FETCH.format("orders", "address") + "def main():\n    run()\n",
        }
    )
    return made


def test_proposals_are_accepted_in_bulk_and_counted_by_folder(me, checkout, slug):
    proposed = checkout.shapes(status="proposed")
    assert {name: shape["proposal"]["id"] for name, shape in proposed.items()} == {"slugify": slug, "to_url": slug}
    checkout.classify(proposed, "instance")
    checkout.classify(["main"], "one_off")
    assert checkout.shapes(snippet_id=slug).keys() == proposed.keys()
    whole = me.tool("get_shape_coverage", project_id=checkout.id)
    assert (whole["shapes"], whole["instance"], whole["one_off"], whole["unclassified"]) == (5, 2, 1, 2)
    folders = me.get("/api/shapes/coverage", project_id=checkout.id, path="app")["folders"]
    assert [(row["path"], row["shapes"], row["instance"]) for row in folders] == [
        ("app/blog", 2, 1),
        ("app/shop.py", 2, 0),
    ]
    assert [(row["id"], row["shapes"]) for row in me.get("/api/shapes/projects")["items"]] == [(checkout.id, 5)]


def test_look_alikes_without_a_snippet_are_a_candidate(me, checkout, slug):
    [candidate] = me.tool("list_snippet_candidates", project_id=checkout.id)["items"]
    assert [shape["symbol"] for shape in candidate["shapes"]] == ["posts", "orders"]
    assert me.get(f"/api/shapes/{candidate['shapes'][0]['id']}")["code"] == FETCH.format("posts", "url").strip()


def test_a_variant_says_why_and_a_refusal_changes_nothing(checkout, slug):
    assert "reason" in refusal(checkout.classify, ["to_url"], "variant", snippet_id=slug).message
    assert "snippet_id" in refusal(checkout.classify, ["to_url", "main"], "instance").message
    assert len(checkout.shapes(status="unclassified")) == 5
    checkout.classify(["to_url"], "variant", reason="Keeps digits")
    assert checkout.shapes(status="variant")["to_url"]["reason"] == "Keeps digits"


def test_shapes_follow_a_merge_and_a_deleted_snippet_calls_for_review(me, checkout, slug):
    checkout.classify(["to_url"], "instance")
    survivor = checkout.snippet("pass")
    me.post(f"/api/snippets/{survivor}/merge", source_ids=[slug])
    assert checkout.shapes()["to_url"]["snippet"]["id"] == survivor
    me.post(f"/api/records/{slug}/restore")
    assert checkout.shapes()["to_url"]["snippet"]["id"] == slug
    me.delete(f"/api/snippets/{slug}")
    assert checkout.shapes(status="review").keys() == {"to_url"}


def test_shapes_are_seen_and_classified_by_the_projects_roles(other, share, checkout, slug):
    private = checkout.snippet(FETCH.format("secret", "url"), project_id=None, title="Private")
    checkout.classify(["posts"], "instance", snippet_id=private)
    shape = checkout.shapes()["posts"]["id"]
    assert other.get("/api/shapes")["total"] == other.get("/api/shapes/projects")["total"] == 0
    assert refusal(other.get, f"/api/shapes/{shape}").status == 404
    assert refusal(other.get, "/api/shapes/coverage", project_id=checkout.id).status == 404
    share(checkout.project, other, "viewer")
    seen = other.get("/api/shapes", project_id=checkout.id)
    assert seen["total"] == 5
    assert "Private" not in str(seen)
    assert refusal(other.post, "/api/shapes/classify", shape_ids=[shape], status="one_off").status == 403
