"""Real token files: Figma's Simple Design System, and Terrazzo's versions of Primer, Carbon and Spectrum."""

import json
import os
import tarfile
from pathlib import Path

import pytest

from tests.support.design import copy_by_export, import_files, left_out, new_system, resolved, values

pytestmark = pytest.mark.skipif("DATA" not in os.environ, reason="make samples gives the data")


@pytest.fixture(scope="module")
def files():
    with tarfile.open(Path(os.environ["DATA"]) / "formats.tar.gz") as archive:
        wanted = [member for member in archive if "/design-tokens/" in member.name and member.name.endswith(".json")]
        return {member.name: archive.extractfile(member).read().decode() for member in wanted}


def token_names(node, path=()):
    if isinstance(node, dict) and "$value" in node:
        yield ".".join(path)
    for key, child in node.items() if isinstance(node, dict) else ():
        if not key.startswith("$"):
            yield from token_names(child, (*path, key))


def round_trip(client, files):
    system = new_system(client)
    report = import_files(client, system, files)
    tokens = resolved(client, system)
    for name in files.keys() - left_out(report):
        assert set(token_names(json.loads(files[name]))) <= {each["name"] for each in tokens.values()} | left_out(
            report
        )
    if tokens:
        copy, second = copy_by_export(client, system)
        assert (values(client, copy), second["unsupported"]) == (values(client, system), [])
    return report, tokens


@pytest.mark.parametrize(
    ("name", "variable", "expected"),
    [
        ("figma+sds", "--color-background-default-default", ("#ffffff", "#1e1e1e")),
        ("github-primer", "--bgColor-default", ("#ffffff", "#0d1117")),
        ("ibm-carbon", "--color-black-100", ("#000000", None)),
        ("adobe-spectrum", "--gray-25", ("#ffffff", "#111111")),
    ],
)
def test_a_whole_system_survives_an_export(me, files, name, variable, expected):
    report, tokens = round_trip(me, {path: text for path, text in files.items() if name in path})
    print(f"\n{name}: {report['imported']} tokens")
    for each in report["unsupported"]:
        print(f"  {len(each['names']):4} {each['problem']} ({each['names'][0]})")
    assert (tokens[variable]["value"], tokens[variable]["dark"]) == expected


def test_each_file_alone_is_imported_or_listed(me, files):
    reports = [round_trip(me, {name: text})[0] for name, text in files.items()]
    assert reports
    assert all(report["imported"] or report["unsupported"] for report in reports)
