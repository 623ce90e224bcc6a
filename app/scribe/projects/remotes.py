"""The identity of a repository, which is the same for every way of spelling its remote."""

import re
from urllib.parse import unquote

LOCAL = "file://"

_CREDENTIALS = re.compile(
    r"""(?<=://)(?:[^/:@\[]*:(?!\d*/).*@(?=[^/@]+/) | [^/]*@)    # in a URL, where a password may hold a slash
    | ^(?:[^/\\@:]*:[^/\\@]* | [^/\\@]{30,})@(?=[\w.-]+[:/])   # without a scheme: a password, or a token as the user
    | \?[\w-]+=.*                                              # a query""",
    re.VERBOSE,
)
_URL = re.compile(r"[a-z][a-z0-9+]*://(?P<host>\[[^]]+]|[^/:]+)(?::\d*)?/(?P<path>.+)")
_SCP_OR_BARE = re.compile(r"(?:[^@/]+@)?(?P<host>\[[^]]+]|\w[\w.-]+)[:/](?P<path>(?!//).+)")
_ABSOLUTE_PATH = re.compile(r"/|[A-Za-z]:[/\\]")
_SERVICE_HOST = re.compile(r"^(?:ssh|altssh|www)\.(?=.+\.)")
# Azure DevOps and Bitbucket Server add segments to one form that the other lacks.
_PROTOCOL_SEGMENTS = re.compile(r"^(?:v3|scm)/(?=.+/)|(?<=/)_git/")


def without_credentials(remote: str) -> str:
    return _CREDENTIALS.sub("", remote.strip())


def repository_identity(remote: str, machine: str = "") -> str | None:
    """`host/owner/name`, or `file://machine/path` for a folder. None if `remote` is neither."""
    remote = without_credentials(remote)
    if remote.startswith(LOCAL):
        machine_named, _, path = remote.removeprefix(LOCAL).partition("/")
        return folder_identity(path, machine_named or machine)
    if _ABSOLUTE_PATH.match(remote):
        return folder_identity(remote, machine)
    match = _URL.fullmatch(remote.lower()) or _SCP_OR_BARE.fullmatch(remote.lower())
    if match is None:
        return None
    path = _PROTOCOL_SEGMENTS.sub("", unquote(match["path"]).replace("\0", "").strip("/").removesuffix(".git"))
    return f"{_SERVICE_HOST.sub('', match['host'])}/{path}" if path else None


def folder_identity(path: str, machine: str) -> str:
    folder = path.replace("\\", "/").strip("/")
    return f"{LOCAL}{machine.lower()}/{folder}"


def on_any_machine(identity: str) -> str:
    """The identity that a folder has when it is bound without naming a machine."""
    return re.sub(f"^{LOCAL}[^/]*", LOCAL, identity)
