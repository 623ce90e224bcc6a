import pytest

from tests.support.client import refusal
from tests.support.design import HOUSE, SYSTEMS, new_system, resolved, values

RED = {"name": "blue.500", "value": "red"}


def change(client, system, **fields):
    return client.patch(f"{SYSTEMS}/{system['id']}", **fields)


def test_values_flow_down_and_say_where_they_come_from(me):
    house = new_system(me, tokens=HOUSE)
    assert "reason" in refusal(new_system, me, parent_id=house["id"], tokens=[RED]).message
    brand = new_system(me, "Brand", parent_id=house["id"], tokens=[RED | {"reason": "Sale"}])
    shop = new_system(me, "Shop", parent_id=brand["id"])
    assert values(me, shop)["--color-accent"] == ("red", "#93c5fd")
    change(me, house, set_tokens=[{"name": "space.sm", "value": "4px"}])
    tokens = resolved(me, shop)
    assert tokens["--space-sm"].items() >= {"value": "4px", "source": "House", "category": "space"}.items()
    assert tokens["--blue-500"].items() >= {"source": "Brand", "overrides": "#2563eb", "reason": "Sale"}.items()
    me.post(f"/api/records/{house['id']}/versions/1/restore")
    assert values(me, shop)["--space-sm"] == ("8px", None)


def test_cycles_and_dangling_references_are_refused_by_name(me):
    house = new_system(me, tokens=HOUSE)
    shop = new_system(me, "Shop", parent_id=house["id"], tokens=[{"name": "gutter", "value": "var(--space-md)"}])
    for system, fields, words in (
        (house, {"set_tokens": [{"name": "blue.500", "value": "{color.accent}"}]}, "--color-accent → --blue-500"),
        (house, {"set_tokens": [{"name": "a", "value": "1px", "dark": "{b}"}]}, "--a refers to --b"),
        (house, {"remove_tokens": ["space.md"]}, "in Shop"),
        (house, {"parent_id": shop["id"]}, "House would extend itself"),
        (shop, {"parent_id": None}, "--gutter refers to --space-md"),
        (shop, {"set_tokens": [{"name": "a.b", "value": "0"}, {"name": "a-b", "value": "0"}]}, "--a-b"),
    ):
        assert words in refusal(change, me, system, **fields).message
    doubling = [{"name": f"t{n}", "value": f"{{t{n - 1}}} {{t{n - 1}}}" if n else "1px"} for n in range(60)]
    assert "more than 4,000 characters" in refusal(new_system, me, tokens=doubling).message


def test_deleting_a_parent_breaks_no_child(me, other, share):
    project = me.project()
    house = new_system(me, tokens=HOUSE, project_id=project["id"])
    share(house, other, "viewer")
    mine, theirs = new_system(me, "Mine", parent_id=house["id"]), new_system(other, parent_id=house["id"])
    before = values(other, theirs)
    for path in (f"{SYSTEMS}/{house['id']}", f"/api/projects/{project['id']}"):
        assert "Mine" in refusal(me.delete, path).message
    me.delete(f"{SYSTEMS}/{mine['id']}")
    me.delete(f"{SYSTEMS}/{house['id']}")
    me.browser().delete(f"/api/trash/{house['id']}")
    me.post(f"/api/records/{mine['id']}/restore")
    assert values(other, theirs) == values(me, mine) == before


def test_removing_a_parents_owner_breaks_no_child(me, other, share, admin):
    house = new_system(me, tokens=HOUSE)
    share(house, other, "viewer")
    theirs = new_system(other, parent_id=house["id"])
    admin.delete(f"/api/admin/users/{me.user.id}")
    assert len(values(other, theirs)) == len(HOUSE)


def test_whoever_sees_a_project_sees_its_values_and_no_more(me, other, share):
    project, house = me.project(), new_system(me, tokens=HOUSE)
    me.patch(f"/api/projects/{project['id']}/design-system", design_system_id=house["id"])
    assert refusal(values, other, project).status == 404
    share(project, other, "viewer")
    assert values(other, project) == values(me, house)
    assert "House" not in str(other.get(f"{SYSTEMS}/{project['id']}/values"))
    assert refusal(values, other, house).status == 404


@pytest.mark.parametrize(
    "value",
    [
        "red; color: blue",
        "red } a {",
        "'open",
        "calc(1px",
        "1px)",
        "a /* b",
        "a\\",
        '"</style>"',
        "\\75rl(a)",
        "a !important",
    ],
)
def test_a_value_cannot_leave_its_declaration(me, value):
    for written in (value, {"color": value, "width": "1px"}):
        assert refusal(new_system, me, tokens=[{"name": "a", "value": written}]).status == 422


def test_a_name_cannot_leave_its_declaration(me):
    system = new_system(me, tokens=[{"name": 'a: "b" /* (größe', "value": '"x;y", serif'}])
    sheet = me.http.get(f"{SYSTEMS}/{system['id']}/stylesheet.css")
    assert sheet.headers["content-type"].startswith("text/css")
    assert sheet.text == ':root {\n  --a-b-größe: "x;y", serif;\n}\n'


def test_later_values_do_not_reach_someone_whose_share_has_ended(me, other):
    def brand(value):
        return [{"name": "color.brand", "type": "color", "value": value}]

    house = me.post("/api/design-systems", title="House", tokens=brand("#112233"))
    grant = me.post(f"/api/records/{house['id']}/shares", email=other.user.email)
    child = other.post("/api/design-systems", title="Child", parent_id=house["id"])
    me.delete(f"/api/records/{house['id']}/shares/{grant['id']}")
    me.patch(f"/api/design-systems/{house['id']}", set_tokens=brand("#445566"))
    assert "#112233" in other.http.get(f"/api/design-systems/{child['id']}/stylesheet.css").text


def test_a_category_given_as_a_type_is_taken_for_what_it_is(me):
    system = me.tool(
        "create_design_system", title="House", tokens=[{"name": "gutter", "type": "space", "value": "16px"}]
    )
    assert system["tokens"] == [{"name": "gutter", "value": "16px", "category": "space"}]
