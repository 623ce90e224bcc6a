"""Replacing well-known credential formats with a marker."""

import re
from typing import Any

from pydantic import BaseModel

# Each pattern starts with a literal, which keeps a scan of a long text fast. The group `secret`,
# where there is one, is the part replaced.
_FORMATS = {
    name: re.compile(pattern)
    for name, pattern in {
        "private key": r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:[\w\s+/=:,\\]|-(?!--)){40,}"
        r"(?:-----END [A-Z ]{0,50}-----)?",
        "Scribe key": r"fmcp_[\w-]{40,}",
        "AWS key": r"A(?<![A-Z0-9]A)[KS]IA[A-Z0-9]{16}\b",
        "AWS secret": r"(?:aws_secret_access_key|AWS_SECRET_ACCESS_KEY|SecretAccessKey)[\"' :=]{1,6}"
        r"(?P<secret>[A-Za-z0-9/+]{40})",
        "GitHub token": r"g(?:h[pousr]_[A-Za-z0-9]{30,}|ithub_pat_\w{40,})",
        "GitLab token": r"glpat-[\w-]{20,}(?:\.[\w-]+)*",
        "Slack token": r"x(?:ox[abeprs]|app)-\d[A-Za-z0-9-]{10,}",
        "Slack webhook": r"hooks\.slack\.com/services/(?P<secret>T\w+/B\w+/\w{20,})",
        "Stripe key": r"[sr]k_(?:live|test)_[A-Za-z0-9]{20,}",
        "webhook secret": r"whsec_[A-Za-z0-9+/=]{24,}",
        "Anthropic key": r"sk-ant-[\w-]{24,}",
        "OpenAI key": r"sk-(?<![\w-]sk-)(?:(?:proj|svcacct|admin)-[\w-]{32,}|[A-Za-z0-9]{32,})",
        "Google key": r"AIza[\w-]{35}",
        "npm token": r"npm_[A-Za-z0-9]{36,}",
        "PyPI token": r"pypi-AgE[\w-]{40,}",
        "Hugging Face token": r"hf_[A-Za-z0-9]{34,}",
        "SendGrid key": r"SG\.[\w-]{22}\.[\w-]{43}",
        "JSON web token": r"eyJ(?<![\w-]eyJ)[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{20,}",
        "authorization header": r"uthorization[\"']?: ?[\"']?(?:Bearer|Basic|[Tt]oken) "
        r"(?=[\w.~+/-]{0,200}\d)(?P<secret>[\w.~+/-]{20,}=*)",
        # A tag or a path has lost the second slash by now.
        "password in a URL": r"://?[^\s:/@]{0,100}:(?![$<{%*\[]|pass(?:word)?@)(?P<secret>[^\s/@\"'`]{3,200})@",
    }.items()
}

_ASSIGNED_SECRET = re.compile(
    r"""((?:(?:pass(?:word|wd|phrase)|secret|token|(?:api|secret|access)[_-]?key)["']?[ ]?[=:]"""
    r"""|--(?:password|token)\b)[ ]?)(?!\[redacted)(?:"[^"\n]*"|'[^'\n]*'|\S+)""",
    re.IGNORECASE,
)


class Verbatim:
    """Marks an argument that is compared but never stored, so is not redacted: `Annotated[str, Verbatim]`."""


def redact(text: str) -> tuple[str, list[str]]:
    """The text without its credentials, and the name of each one's format."""
    found: list[str] = []
    for name, pattern in _FORMATS.items():

        def marker(match: re.Match[str], name: str = name) -> str:
            found.append(name)
            start, end = match.span(match.lastgroup or 0)
            return f"{match.string[match.start() : start]}[redacted:{name}]{match.string[end : match.end()]}"

        text = pattern.sub(marker, text)
    return text, found


def redact_overheard(text: str) -> str:
    """For what nobody chose to store. It also loses any value named as a secret, which would spoil a record's code."""
    return _ASSIGNED_SECRET.sub(r"\1[redacted]", redact(text)[0])


def redact_data(value: Any) -> tuple[Any, list[str]]:
    """The same for every text in lists and dictionaries."""
    found: list[str] = []
    return _redact_value(value, found, []), found


def redact_arguments(args: BaseModel) -> list[str]:
    """Redact every text in `args`, in place, and return a notice for each field that changed."""
    notices: list[str] = []
    for name in sorted(args.model_fields_set):
        if Verbatim in type(args).model_fields[name].metadata:
            continue
        found: list[str] = []
        value = _redact_value(getattr(args, name), found, notices)
        if found:
            setattr(args, name, value)
            formats = ", ".join(dict.fromkeys(found))
            notices.append(f"A credential in {name} ({formats}) was redacted: a marker is stored in its place.")
    return list(dict.fromkeys(notices))


def _redact_value(value: Any, found: list[str], notices: list[str]) -> Any:
    match value:
        case str():
            text, formats = redact(value)
            found += formats
            return text
        case list():
            return [_redact_value(item, found, notices) for item in value]
        case dict():
            return {key: _redact_value(item, found, notices) for key, item in value.items()}
        case BaseModel():
            notices += redact_arguments(value)
    return value
