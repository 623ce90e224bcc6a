from tests.support.client import refusal
from tests.support.design import HOUSE, SYSTEMS, copy_by_export, import_files, left_out, new_system, resolved, values
from tests.support.transfer import download, upload

PX = {"value": 2, "unit": "px"}
DOCUMENT = {
    "color": {
        "$type": "color",
        "ink": {"$value": "#ABC", "$description": "Text", "$extensions": {"mode": {"dark": "white", "sepia": "tan"}}},
        "brand": {
            "$root": {"$value": {"colorSpace": "oklch", "components": [0.6, 0.2, "none"], "alpha": 0.5}},
            "soft": {"$value": {"colorSpace": "hsl", "components": [210, 50, 40]}},
        },
        "link": {"$value": "{color.brand.$root}"},
        "text": {"$ref": "#/color/ink"},
    },
    "size": {"$type": "dimension", "line": {"$value": PX}},
    "dense": {"$extends": "{size}", "gap": {"$value": {"value": {"$ref": "#/size/line/$value/value"}, "unit": "rem"}}},
    "lift": {"$type": "shadow", "$value": [{"color": "{color.ink}", "offsetX": "0", "offsetY": PX, "inset": True}]},
    "body": {
        "$type": "typography",
        "$value": {"fontFamily": ["Noto Sans", "serif"], "fontSize": "1rem", "fontWeight": "bold", "letterSpacing": PX},
    },
    "fade": {
        "$type": "transition",
        "$value": {"duration": {"value": 90, "unit": "ms"}, "timingFunction": [0, 0, 1, 1]},
    },
    "lost": {"$value": "{nowhere}"},
    "loop": {"$value": "{loop}"},
    "odd": {"$type": "color", "$value": {"pantone": 1}},
    "bare": {"$type": "shadow", "$value": {}},
    "ease": {"$type": "CubicBezier ", "$value": [0, 0, 1, 1]},
    "escape": {"$value": "red; top: 0"},
}


def test_a_dtcg_file_imports_and_survives_an_export(me):
    system = new_system(me)
    report = import_files(me, system, {"tokens.json": DOCUMENT})
    assert left_out(report) == {"lost", "loop", "odd", "bare", "escape"}
    assert "sepia" in str(report["unsupported"])
    assert values(me, system) == {
        "--color-ink": ("#aabbcc", "#ffffff"),
        "--color-brand": ("oklch(0.6 0.2 none / 0.5)", None),
        "--color-brand-soft": ("hsl(210 50% 40%)", None),
        "--color-link": ("oklch(0.6 0.2 none / 0.5)", None),
        "--color-text": ("#aabbcc", "#ffffff"),
        "--size-line": ("2px", None),
        "--dense-line": ("2px", None),
        "--dense-gap": ("2rem", None),
        "--lift": ("inset 0px 2px 0px 0px #aabbcc", "inset 0px 2px 0px 0px #ffffff"),
        "--body": ('700 1rem "Noto Sans", serif', None),
        "--body-letter-spacing": ("2px", None),
        "--ease": ("cubic-bezier(0, 0, 1, 1)", None),
        "--fade": ("90ms cubic-bezier(0, 0, 1, 1)", None),
    }
    exported = me.get(f"{SYSTEMS}/{system['id']}/tokens.json")
    assert exported["color"]["link"] == {"$type": "color", "$value": "{color.brand.$root}"}
    assert exported["size"]["line"]["$value"] == PX
    copy, report = copy_by_export(me, system)
    assert (values(me, copy), report["unsupported"]) == (values(me, system), [])
    assert resolved(me, copy)["--color-ink"]["purpose"] == "Text"


def test_a_resolver_or_a_second_file_gives_the_dark_mode(me):
    light, dark = ({"ink": {"$type": "color", "$value": value}} for value in ("#000", "#fff"))
    themes = {"light": [{"$ref": "./themes/day.json"}], "dark": [{"$ref": "./themes/night.json"}], "dim": []}
    resolver = {"resolutionOrder": [{"$ref": "#/modifiers/theme"}], "modifiers": {"theme": {"contexts": themes}}}
    first, second = new_system(me), new_system(me)
    assert left_out(import_files(me, first, {"day.json": light, "night.json": dark, "r.json": resolver})) == {"dim"}
    import_files(me, second, {"day.json": light})
    import_files(me, second, {"night.json": dark}, mode="dark")
    assert values(me, first) == values(me, second) == {"--ink": ("#000000", "#ffffff")}


def test_a_stylesheet_imports_with_its_modes(me):
    sheet = """\ufeff/* --old: red; */\r
    :root { --ink: #111; --text: var(--ink) !important; --logo: url(a.png); color: red }
    @media (prefers-color-scheme: dark) { :root { --ink: #eee } }
    .card { --pad: 4px }"""
    system, house, copy = new_system(me), new_system(me, tokens=HOUSE), new_system(me)
    assert left_out(import_files(me, system, {"theme.css": sheet})) == {"logo", "--pad"}
    assert values(me, system) == {"--ink": ("#111", "#eee"), "--text": ("#111", "#eee")}
    import_files(me, copy, {"house.css": me.http.get(f"{SYSTEMS}/{house['id']}/stylesheet.css").text})
    assert values(me, copy) == values(me, house)


def test_a_bad_file_is_refused_with_its_cause(me):
    system = new_system(me)
    for text, words in (
        ('{"a": ', "line 1"),
        ("[]", "JSON object"),
        ("{}", "no tokens"),
        ('{"a": {"b": {"$extends": "{a}"}}}', "nested too deeply"),
        ('{"resolutionOrder": [{"$ref": "#/sets/a"}]}', "points at nothing"),
    ):
        assert words in refusal(import_files, me, system, {"a.json": text}).message


def test_a_child_keeps_its_parent_in_an_export_of_all_records(me, other):
    child = new_system(me, "Child")
    tokens = [{"name": "edge", "value": {"color": "{color.accent}", "width": "1px"}}]
    me.patch(f"{SYSTEMS}/{child['id']}", parent_id=new_system(me, tokens=HOUSE)["id"], set_tokens=tokens)
    upload(other, download(me))
    assert values(other, other.get(SYSTEMS, q="Child")["items"][0]) == values(me, child)
