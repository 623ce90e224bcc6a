"""Design systems through REST."""

import json

SYSTEMS = "/api/design-systems"
HOUSE = [
    {"name": "blue.500", "value": "#2563eb"},
    {"name": "color.accent", "value": "{blue.500}", "dark": "#93c5fd", "purpose": "Links"},
    {"name": "color.surface", "value": "#ffffff", "dark": "#111111"},
    {"name": "space.sm", "value": "8px"},
    {"name": "space.md", "value": "1rem"},
    {"name": "radius.card", "value": "6px"},
    {"name": "font.size.body", "value": "14px"},
]


def new_system(client, title="House", **fields):
    return client.post(SYSTEMS, title=title, force=True, **fields)


def resolved(client, record):
    return {each["variable"]: each for each in client.get(f"{SYSTEMS}/{record['id']}/values", limit=10_000)["items"]}


def values(client, record):
    return {variable: (each["value"], each["dark"]) for variable, each in resolved(client, record).items()}


def import_files(client, system, files, **fields):
    files = [
        {"name": name, "text": text if isinstance(text, str) else json.dumps(text)} for name, text in files.items()
    ]
    return client.post(f"{SYSTEMS}/{system['id']}/import", files=files, **fields)


def copy_by_export(client, system):
    """The copy, and the report of its import."""
    copy = new_system(client)
    return copy, import_files(client, copy, {"tokens.json": client.get(f"{SYSTEMS}/{system['id']}/tokens.json")})


def left_out(report):
    return {name for each in report["unsupported"] if each["problem"].startswith("Left out") for name in each["names"]}
