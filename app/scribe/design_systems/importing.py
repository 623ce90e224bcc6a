"""Taking token files and stylesheets into a system. What cannot be kept is listed."""

import json
from functools import reduce
from typing import Any

from pydantic import ValidationError

from scribe.core.call import Call
from scribe.core.errors import Invalid
from scribe.design_systems import css, custom_properties, dtcg
from scribe.design_systems.drafts import TOO_MANY, Drafts, Omissions
from scribe.design_systems.dtcg_resolvers import Resolver
from scribe.design_systems.lineage import layers_of
from scribe.design_systems.resolution import Layers, declarations, resolve
from scribe.design_systems.schemas import MOST_TOKENS, ImportedTokens, Mode, Token, TokenFile, TokenImport
from scribe.design_systems.service import DESIGN_SYSTEM
from scribe.records import reading, writing

_VALUES = ("value", "light", "dark")


def import_tokens(call: Call, args: TokenImport) -> ImportedTokens:
    entry, omissions = reading.fetch(call, DESIGN_SYSTEM, args.id, "editor"), Omissions()
    try:
        drafts = _read(args.files, omissions)
    except RecursionError:
        raise Invalid("files: are nested too deeply, or a group extends one that holds it.") from None
    if not drafts and not omissions.listed():
        raise Invalid("files: hold no tokens. Give DTCG JSON, in which a token has a $value, or CSS custom properties.")
    if len(drafts) > MOST_TOKENS:
        raise Invalid(TOO_MANY)
    layers = layers_of(call.db, args.id)
    tokens = _placed(_validated(drafts, layers, omissions), layers, args.mode)
    # Leaving a token out brings back the one that it replaced, which may undo others in turn.
    while broken := {
        variable: problem
        for variable, problem in resolve([*layers, (args.id, list(tokens.values()))]).problems.items()
        if variable in tokens
    }:
        for variable, problem in broken.items():
            omissions.add(tokens.pop(variable).name, f"Left out: it {problem}.")
    writing.change(call, DESIGN_SYSTEM, entry, {"set_tokens": [token.model_dump() for token in tokens.values()]})
    return ImportedTokens(imported=len(tokens), unsupported=omissions.listed())


def _read(files: list[TokenFile], omissions: Omissions) -> Drafts:
    documents, drafts = {}, Drafts()
    for position, file in enumerate(files):
        text = file.text.removeprefix("\ufeff")
        if text.lstrip().startswith("{") or file.name.lower().endswith((".json", ".tokens")):
            documents[f"{position}/{file.name}" if file.name in documents else file.name] = _parse(file.name, text)
        else:
            drafts |= custom_properties.read(text, omissions)
    resolvers = [documents.pop(name) for name in list(documents) if "resolutionOrder" in documents[name]]
    if not resolvers:
        return drafts | dtcg.Reader(reduce(dtcg.merge, documents.values(), {}), omissions).drafts
    if len(resolvers) > 1:
        raise Invalid("files: hold more than one resolver. Import each into a system of its own.")
    resolver = Resolver(resolvers[0], documents, omissions)
    light, dark = (dtcg.Reader(resolver.document(mode), omissions).drafts for mode in ("light", "dark"))
    for name, draft in dark.items():
        light.setdefault(name, draft)["dark"] = draft.get("dark", draft["value"])
    for name in sorted(resolver.unused):
        omissions.add(name, "Left out: the resolver does not use this file for light or dark.")
    return drafts | light


def _parse(name: str, text: str) -> dtcg.Node:
    try:
        document = json.loads(text)
    except ValueError as error:
        raise Invalid(f"files: {name} is not valid JSON: {error}.") from None
    if not isinstance(document, dict):
        raise Invalid(f"files: {name} must hold a JSON object of groups and tokens.")
    return document


def _validated(drafts: Drafts, layers: Layers, omissions: Omissions) -> dict[str, Token]:
    known = {*declarations(layers), *map(css.variable, drafts)}
    caseless = {css.variable(name).lower(): name for name in drafts}

    def mended(value: Any) -> Any:
        """Figma's exports refer to `gray.100` as `Gray.100`."""
        alias = isinstance(value, str) and css.REFERENCE.fullmatch(value)
        if alias and (variable := css.variable(alias[1])) not in known and variable.lower() in caseless:
            return f"{{{caseless[variable.lower()]}}}"
        return value

    tokens: dict[str, Token] = {}
    for name, draft in drafts.items():
        values = {field: mended(draft[field]) for field in _VALUES if field in draft}
        modes = {mode: None for mode in ("light", "dark") if values.get(mode) == values["value"]}
        try:
            token = Token.model_validate(draft | values | modes)
        except ValidationError as error:
            fault = error.errors()[0]
            omissions.add(name, f"Left out: its {fault['loc'][0]} {fault['msg'].removeprefix('Value error, ')}.")
            continue
        if tokens.setdefault(css.variable(name), token) is not token:
            omissions.add(name, f"Left out: another token is {css.variable(name)} in CSS too.")
    return tokens


def _placed(tokens: dict[str, Token], layers: Layers, mode: Mode | None) -> dict[str, Token]:
    """As they go into the system: as a mode of what it has, or as overrides where they differ from its parent."""
    present, inherited, placed = declarations(layers), declarations(layers[:-1]), {}
    for variable, token in tokens.items():
        old = present[variable].token if variable in present else None
        if old and mode:
            token = old.model_copy(update={mode: token.in_mode(mode)})
        elif old:
            kept = ("purpose", "reason", "category")
            token = token.model_copy(update={field: getattr(token, field) or getattr(old, field) for field in kept})
        if variable in inherited:
            if old is inherited[variable].token and all(getattr(token, each) == getattr(old, each) for each in _VALUES):
                continue
            token.reason = token.reason or "Imported from a file."
        placed[variable] = token
    return placed
