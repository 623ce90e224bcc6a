import pytest

from tests.support.design import HOUSE, SYSTEMS, new_system

CSS = """/* color: #ff0000;
   padding: 3px */
#add, a:hover #fed { margin: 0; width: 100%; border: 1px solid transparent; }
@media (min-width: 16px) { .a { --own: var(--space-sm, 9px); top: var(--own); fill: url(#bad); } }
.card {
  color: #2564ea;
  padding: 0px 15px;
  border-radius: 5px;
  background: white;
  outline-color: var(--color-acent);
}"""
JSX = """// color: "#f00"
const Card = () => <a href="#add" className="p-[9px]">Issue #123 isn't red {/* margin: 3px */}
  <b style={{ fontSize: 13, lineHeight: 2, margin: 0, color: on ? "rgb(250, 250, 250)" : theme.red }} />
</a>;"""
HTML = """<!-- <p style="color: red"> -->
<a style="margin: 7px" href="#fade00">See https://example.com/#abc &#123;</a>
<svg fill="#101010"><use href="#add"/></svg>"""


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (
            CSS,
            [
                (6, "#2564ea", "--color-accent"),
                (7, "15px", "--space-md"),
                (8, "5px", "--radius-card"),
                (9, "white", "--color-surface"),
                (10, "--color-acent", "--color-accent"),
            ],
        ),
        (JSX, [(2, "9px", "--space-sm"), (3, "13", "--font-size-body"), (3, "rgb(250, 250, 250)", "--color-surface")]),
        (HTML, [(2, "7px", "--space-sm"), (3, "#101010", "--color-surface")]),
    ],
    ids=["css", "jsx", "html"],
)
def test_the_check_names_stray_values_by_line_and_nothing_else(me, code, expected):
    found = me.post(f"{SYSTEMS}/{new_system(me, tokens=HOUSE)['id']}/check", code=code)["items"]
    assert [(each["line"], each["found"], each["nearest"]) for each in found] == expected


def test_a_system_that_the_project_does_not_use_stays_out_of_menus(me):
    new_system(me, title="Greenhouse buttons", body="Buttons are green, and rounded.", tokens=HOUSE)
    me.wait_until_embedded()
    assert me.search("make the buttons green and rounded")["total"] == 1
    assert me.session(me.project()).prompt("make the buttons green and rounded")["records"] == []


def test_claude_makes_a_system_and_gets_its_values_once_at_ui_work(me):
    project = me.project()
    session = me.session(project)
    house = session.tool("create_design_system", title="House", body="Calm.", tokens=HOUSE, project_id=None)
    shop = session.tool("create_design_system", title="Storefront", parent_id=house["id"])
    session.tool("import_design_tokens", id=shop["id"], files=[{"text": ":root { --space-lg: 24px }"}])
    session.tool("update_design_system", id=shop["id"], set_tokens=[{"name": "space.xl", "value": "40px"}])
    assert session.tool("get_design_values", id=project["id"], category="space")["total"] == 4

    assert f"Design system: #{shop['id']} Storefront" in session.start()["context"]
    assert "--color-accent" not in session.prompt("Why is the invoice query slow?")["context"]
    assert "--color-accent: #2563eb, dark #93c5fd (Links)" in session.prompt("Add a cancel button")["context"]
    read = {"name": "Read", "input": {"file_path": "/src/shop/Card.tsx"}}
    assert session.event("tool", tool=read)["context"] == ""
    assert "--space-lg: 24px" in session.subagent("helper").event("tool", tool=read)["context"]

    reply = session.write("/src/shop/card.css", ".card {\n  padding: 23px;\n}")
    assert "line 2: 23px is a literal; nearest is --space-lg (24px)" in reply["context"]
    assert reply["hold"] is None
    assert session.write("/src/shop/card.css", ".card { padding: var(--space-lg) }")["context"] == ""
    assert session.write("/src/shop/plot.py", "style = {'color': '#ff0000'}")["context"] == ""

    stray = session.tool("create_snippet", title="Card", code=CSS, language="css", when_to_use="Cards")
    session.tool("create_snippet", title="Gap", code="a { gap: var(--space-sm) }", language="css", when_to_use="Gaps")
    assert session.tool("check_design", id=shop["id"], snippet_id=stray["id"])["total"] == 5
    assert [each["title"] for each in me.get(f"{SYSTEMS}/{shop['id']}/failing-snippets")["items"]] == ["Card"]
