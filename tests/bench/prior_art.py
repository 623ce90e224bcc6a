"""Prior art at a write: `python -m tests.bench.prior_art`.

The functions of es-toolkit are the snippets. Those of two other libraries, from npm, are then written as new code.
"""

import re
import subprocess
import tempfile
from pathlib import Path

from scribe.syntax.definitions import Parsed
from scribe.syntax.languages import language_named
from tests.bench.sets import Timings
from tests.support.client import offered
from tests.support.server import Server

PACKAGES = ["es-toolkit@1.54.0", "radashi@13.1.2", "remeda@2.62.4"]
TOOLKIT_FOLDERS = ["array", "function", "math", "object", "predicate", "promise", "string", "util"]
REPOSITORY = Path(__file__).parents[2]
JAVASCRIPT = language_named("js")


def without_comments(code):
    root = Parsed(code, JAVASCRIPT).root
    return root.commit_edits([comment.replace("") for comment in root.find_all(kind="comment")])


def functions(file):
    found = Parsed(file.read_text(), JAVASCRIPT).definitions
    return {definition.name: definition for definition in found if definition.sort == "function"}


def toolkit_snippets(modules):
    for folder in TOOLKIT_FOLDERS:
        for file in sorted((modules / "es-toolkit/dist" / folder).glob("*.mjs")):
            if definition := functions(file).get(file.stem):
                comment = definition.statement.prev()
                summary = re.search(r"/\*\*\s*\* (.+)", comment.text()) if comment else None
                yield {
                    "title": file.stem,
                    "code": definition.code,
                    "when_to_use": summary[1] if summary else "",
                    "locations": [{"repo": "toolkit", "path": f"toolkit/{file.stem}.js", "symbol": file.stem}],
                }


def rewrites(modules):
    """Each library's code by function name. Remeda's functions are wrappers, so their whole file is taken."""
    radashi = functions(modules / "radashi/dist/radashi.js")
    remeda = {file.stem: functions(file) for file in (modules / "remeda/dist").glob("*.js")}
    return {
        "Radashi": {name: definition.code for name, definition in radashi.items()},
        "Remeda": {name: "\n".join(d.code for d in found.values()) for name, found in remeda.items() if name in found},
    }


def unrelated_writes():
    """Without the language of the snippets, nothing but the score keeps them out of the Python."""
    routers = sorted(REPOSITORY.glob("app/scribe/*/router.py"))
    scripts = [file for file in sorted(REPOSITORY.glob("web/src/**/*.ts*")) if file.stat().st_size < 20_000]
    rest = sorted(set(REPOSITORY.glob("app/scribe/*/[a-z]*.py")) - set(routers))
    return {"routers": routers, "the rest of the server": rest, "the web app": scripts}


def share(outcomes):
    return f"{sum(outcomes)} of {len(outcomes)} ({sum(outcomes) / (len(outcomes) or 1):.0%})"


def measure(client, modules):
    project, timings = client.project(), Timings()
    snippets = {
        fields["title"]: client.post("/api/snippets", **fields, language="any", project_id=project["id"], force=True)[
            "id"
        ]
        for fields in toolkit_snippets(modules)
    }
    client.wait_until_embedded(600)

    def write(name, code):
        with timings.one():
            return offered(client.session(project).write(f"/src/shop/src/{name}", code))

    print(f"{len(snippets)} snippets")
    for library, code in rewrites(modules).items():
        shared = {name: without_comments(code[name]) for name in sorted(code.keys() & snippets.keys())}
        named = [snippets[name] in write("new.js", shared[name]) for name in shared]
        masked = [
            snippets[name] in write("new.js", re.sub(rf"(?<![.\w]){name}", "fn", shared[name])) for name in shared
        ]
        print(f"  {library}: right snippet offered for {share(named)}; with names masked, {share(masked)}", flush=True)
    for name, files in unrelated_writes().items():
        print(f"  {name}: nothing offered for {share([not write(file.name, file.read_text()) for file in files])}")
    print(f"  write event {timings}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server() as server:
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, *PACKAGES], check=True)
        measure(server.start().new_user(), Path(folder) / "node_modules")
