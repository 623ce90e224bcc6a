"""Where the forges' APIs differ."""

from collections.abc import Iterator
from itertools import count
from urllib.parse import quote, urlsplit

from scribe.forges.api import Entry, ForgeApi, ForgeError
from scribe.syntax.files import MOST_FILES

_TOO_MANY_PAGES = "The forge's list of files does not end."


class Gitea(ForgeApi):
    scheme = "token"

    @staticmethod
    def root(url: str) -> str:
        return f"{url}/api/v1/"

    def head(self, repo: str) -> str:
        branch = self._get(f"repos/{repo}").json()["default_branch"]
        return str(self._get(f"repos/{repo}/branches/{quote(branch)}").json()["commit"]["id"])

    def _entries(self, repo: str, commit: str) -> Iterator[Entry]:
        # The server chooses the size of a page, and some versions call the last one truncated too.
        seen = 0
        for page in count(1):
            reply = self._get(f"repos/{repo}/git/trees/{commit}", recursive="true", page=page).json()
            entries = reply["tree"] or []
            yield from ((entry["path"], entry["mode"], entry["sha"]) for entry in entries if entry["type"] != "tree")
            seen += len(entries)
            if seen >= reply["total_count"]:
                return
            if not entries or seen > 2 * MOST_FILES:
                raise ForgeError(_TOO_MANY_PAGES)

    def _archive_url(self, repo: str, commit: str) -> str:
        return f"repos/{repo}/archive/{commit}.tar.gz"


class GitHub(ForgeApi):
    @staticmethod
    def root(url: str) -> str:
        host = urlsplit(url).netloc.removeprefix("www.")
        is_hosted = host == "github.com" or host.endswith(".ghe.com")
        return f"https://api.{host}/" if is_hosted else f"{url}/api/v3/"

    def head(self, repo: str) -> str:
        branch = self._get(f"repos/{repo}").json()["default_branch"]
        return str(self._get(f"repos/{repo}/branches/{quote(branch)}").json()["commit"]["sha"])

    def _entries(self, repo: str, commit: str) -> Iterator[Entry]:
        # There are no pages: a truncated tree is fetched one folder at a time instead.
        pending = [("", commit)]
        for _ in range(MOST_FILES):
            folder, tree = pending.pop()
            whole = self._get(f"repos/{repo}/git/trees/{tree}", recursive=1).json()
            reply = self._get(f"repos/{repo}/git/trees/{tree}").json() if whole["truncated"] else whole
            if reply["truncated"]:
                break
            for entry in reply["tree"]:
                if entry["type"] != "tree":
                    yield folder + entry["path"], entry["mode"], entry["sha"]
                elif whole["truncated"]:
                    pending.append((f"{folder}{entry['path']}/", entry["sha"]))
            if not pending:
                return
        raise ForgeError(_TOO_MANY_PAGES)

    def _archive_url(self, repo: str, commit: str) -> str:
        return f"repos/{repo}/tarball/{commit}"


class GitLab(ForgeApi):
    account_field = "username"
    _PAGE = 100

    @staticmethod
    def root(url: str) -> str:
        return f"{url}/api/v4/"

    def head(self, repo: str) -> str:
        branch = quote(self._get(self._project(repo)).json()["default_branch"], safe="")
        return str(self._get(f"{self._project(repo)}/repository/branches/{branch}").json()["commit"]["id"])

    def _entries(self, repo: str, commit: str) -> Iterator[Entry]:
        url, query = (
            f"{self._project(repo)}/repository/tree",
            f"recursive=true&pagination=keyset&per_page={self._PAGE}&ref={commit}",
        )
        for _ in range(2 * MOST_FILES // self._PAGE):
            response = self._get(f"{url}?{query}")
            yield from (
                (entry["path"], entry["mode"], entry["id"]) for entry in response.json() if entry["type"] != "tree"
            )
            if "next" not in response.links:
                return
            query = urlsplit(response.links["next"]["url"]).query  # behind a proxy, its host may not be this one
        raise ForgeError(_TOO_MANY_PAGES)

    def _blob(self, repo: str, blob: str) -> bytes:
        return self._get(f"{self._project(repo)}/repository/blobs/{blob}/raw").content

    def _archive_url(self, repo: str, commit: str) -> str:
        return f"{self._project(repo)}/repository/archive.tar.gz?sha={commit}&include_lfs_blobs=false"

    @staticmethod
    def _project(repo: str) -> str:
        return f"projects/{repo.replace('/', '%2F')}"


DIALECTS: dict[str, type[ForgeApi]] = {"gitea": Gitea, "github": GitHub, "gitlab": GitLab}
