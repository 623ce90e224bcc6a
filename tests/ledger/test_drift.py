METHOD = "total(lines) {\n  return lines.reduce((sum, line) => sum + line.price, 0);\n}"
QUERY = "select id, email\nfrom customers\nwhere is_active\norder by email"
OVERLOADS = "class A {\n  int f(int a) { return a; }\n  int f(int a, int b) { return a + b; }\n}"
LOAD = "import json\n\ndef load(path):\n    return json.loads(path.read_text())\n"
# By path: the snippet's code and symbol, the file, the mark, and the code once the source is accepted.
CASES = {
    "reformatted.js": (
        METHOD,
        "Cart#total",
        "class Cart {\n a() {}\n total(lines) { return lines.reduce(\n(sum, line) => (sum + line.price), 0,\n) } }",
        "current",
        None,
    ),
    "overloads.java": ("int f(int a, int b) { return a + b; }", "f", OVERLOADS, "current", None),
    "rule.css": (".card { color: #FFF }", ".card", ".a {}\n.card {\n  color: #fff;\n}", "current", None),
    "size.css": (".card { top: 1px }", ".card", ".card { top: 2px }", "diverged", ".card { top: 2px }"),
    "appended.py": ("def f():\n    a()", "f", "def f():\n    a()\n    b()", "diverged", "def f():\n    a()\n    b()"),
    "imports.py": (
        LOAD,
        "",
        "def load(path):\n    return None\n",
        "diverged",
        "import json\n\ndef load(path):\n    return None\n",
    ),
    "constant.py": ("LIMIT = 3", "LIMIT", "A = 1\nLIMIT = 3\n", "current", None),
    "same.sql": (QUERY, "", f"-- Customers\n{QUERY};", "current", None),
    "changed.sql": (
        QUERY,
        "",
        "-- Customers\n" + QUERY.replace("is_active", "true"),
        "diverged",
        QUERY.replace("is_active", "true"),
    ),
    "gone.py": (LOAD, "load", "from elsewhere import load\n", "missing", None),
    "broken.py": (LOAD, "load", "def (((", "unknown", None),
}


def test_a_scan_marks_each_snippet_by_its_source(me, checkout):
    snippets = {path: checkout.snippet(code, path, symbol) for path, (code, symbol, *_) in CASES.items()}
    checkout.scan({path: case[2] for path, case in CASES.items()})
    marks = {path: me.get(f"/api/snippets/{snippet}")["drift"] for path, snippet in snippets.items()}
    assert marks == {path: case[3] for path, case in CASES.items()}
    for path, (*_, accepted) in CASES.items():
        if accepted:
            assert me.post(f"/api/snippets/{snippets[path]}/accept-source")["code"] == accepted


def test_a_mark_lasts_until_the_code_or_the_place_is_edited(me, checkout):
    path = f"/api/snippets/{checkout.snippet(LOAD, 'a.py', 'load')}"
    checkout.scan({"a.py": LOAD})
    assert me.patch(path, title="Load JSON")["drift"] == "current"
    assert me.patch(path, code="def load(): pass")["drift"] is None
    checkout.scan()
    assert me.get("/api/snippets", drift="diverged")["total"] == 1
    assert me.patch(path, locations=[{"path": "b.py"}])["drift"] is None


def test_a_colleagues_snippet_is_no_way_to_read_other_files(me, other, share, checkout):
    share(checkout.project, other, "editor")
    settings = "HOST = 'db'\nPORT = 5432\nOWNER = 'unmentionable'\nDEBUG = False"
    guess = settings.replace("unmentionable", "")

    def planted(code, path, symbol=""):
        fields = {"title": path, "project_id": checkout.id, "force": True}
        return other.post("/api/snippets", code=code, locations=[{"path": path, "symbol": symbol}], **fields)["id"]

    probes = [planted(guess, "settings.ini"), planted(guess, "settings.py"), planted("PORT = 5432", "settings.py")]
    probes.append(checkout.snippet(guess, "elsewhere.ini"))
    other.patch(f"/api/snippets/{probes[-1]}", locations=[{"path": "settings.ini"}])
    me.patch(f"/api/snippets/{probes[-1]}", title="Retitled")
    own, definition = checkout.snippet(guess, "settings.ini"), planted("def load(path): pass", "a.py", "load")
    other.patch(f"/api/snippets/{own}", title="Retitled")
    checkout.scan({"settings.ini": settings, "settings.py": settings, "a.py": LOAD})
    marks = [other.get(f"/api/snippets/{snippet}")["drift"] for snippet in (*probes, own, definition)]
    assert marks == [None] * len(probes) + ["diverged"] * 2
