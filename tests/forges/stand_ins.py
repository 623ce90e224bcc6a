"""GitHub and GitLab as their documentation describes them, serving a real repository, with very small limits."""

import base64
import hmac
import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.support.repository import Repository

TOKEN = "stand-in-token"


class StandIn:
    """`outage` is a reply to give to every request whose path holds `outage_at`."""

    def __init__(self, folder):
        self.requests, self.outage, self.outage_at = [], None, ""
        self._servers = [self._serve(self._answer), self._serve(self._download)]
        self.url, self.download_url = (f"http://127.0.0.1:{server.server_port}" for server in self._servers)
        self.remote = "git@127.0.0.1:Acme/Shop.git"
        self.repository = Repository(folder, self.remote)
        self.download_headers = []

    def close(self):
        for server in self._servers:
            server.shutdown()
            server.server_close()

    def head(self):
        return self.repository.git("rev-parse", "main").decode().strip()

    def tree(self, tree, recursive):
        listing = self.repository.git("ls-tree", "-z", *(["-r", "-t"] if recursive else []), tree).decode()
        rows = (re.split(r"\s", line, maxsplit=3) for line in listing.split("\0")[:-1])
        return [dict(zip(("mode", "type", "sha", "path"), row, strict=True)) for row in rows]

    def archive(self, commit):
        return self.repository.git("archive", "--format=tar.gz", "--prefix=acme-shop-0/", commit)

    def _answer(self, path, query, headers):
        self.requests.append(path)
        if self.outage and self.outage_at in path:
            return self.outage
        if headers.get("authorization") != f"Bearer {TOKEN}":
            return 401, {}, {"message": "Bad credentials"}
        return self.route(path, query) or (404, {}, {"message": "Not Found"})

    def _download(self, path, query, headers):
        self.download_headers.append(dict(headers))
        return 200, {}, self.archive(path.strip("/"))

    @staticmethod
    def _serve(answer):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                url = urlsplit(self.path)
                status, headers, body = answer(url.path, dict(parse_qsl(url.query)), self.headers)
                body = body if isinstance(body, bytes) else json.dumps(body).encode()
                self.send_response(status)
                for name, value in ({"content-length": len(body)} | headers).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return server


class GitHub(StandIn):
    kind = "github"
    MOST_ENTRIES = 26

    def rate_limit(self):
        headers = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(time.time()) + 600)}
        return 403, headers, {"message": "API rate limit exceeded"}

    def route(self, path, query):
        match path.removeprefix("/api/v3/").removeprefix("repos/acme/shop").split("/"):
            case ["user"]:
                return 200, {}, {"login": "tester"}
            case [""]:
                return 200, {}, {"full_name": "Acme/Shop", "default_branch": "main"}
            case ["", "branches", "main"]:
                return 200, {}, {"name": "main", "commit": {"sha": self.head()}}
            case ["", "git", "trees", tree]:
                entries = self.tree(tree, "recursive" in query)
                return 200, {}, {"tree": entries[: self.MOST_ENTRIES], "truncated": len(entries) > self.MOST_ENTRIES}
            case ["", "git", "blobs", blob]:
                content = self.repository.git("cat-file", "blob", blob)
                return 200, {}, {"content": base64.encodebytes(content).decode(), "size": len(content)}
            case ["", "tarball", commit]:
                return 302, {"location": f"{self.download_url}/{commit}"}, b""
        return None

    def push(self, secret, branch="main"):
        repository = {"full_name": "Acme/Shop", "default_branch": "main"}
        event = {"ref": f"refs/heads/{branch}", "after": self.head(), "commits": [], "repository": repository}
        body = urlencode({"payload": json.dumps(event)}).encode()  # the form, which is GitHub's default
        return {
            "content": body,
            "headers": {"x-hub-signature-256": f"sha256={hmac.digest(secret.encode(), body, 'sha256').hex()}"},
        }


class GitLab(StandIn):
    kind = "gitlab"
    PAGE = 10

    def rate_limit(self):
        return 429, {"retry-after": "600"}, b"Retry later"

    def route(self, path, query):
        match path.removeprefix("/api/v4/").removeprefix("projects/acme%2Fshop").split("/"):
            case ["user"]:
                return 200, {}, {"username": "tester"}
            case [""]:
                return 200, {}, {"path_with_namespace": "Acme/Shop", "default_branch": "main"}
            case ["", "repository", "branches", "main"]:
                return 200, {}, {"name": "main", "commit": {"id": self.head()}}
            case ["", "repository", "tree"]:
                entries = [{"id": entry.pop("sha")} | entry for entry in self.tree(query["ref"], "recursive" in query)]
                start = int(query.get("page_token", 0))
                following = urlencode(query | {"page_token": start + self.PAGE})
                link = {"link": f'<{self.url}{path}?{following}>; rel="next"'} if entries[start + self.PAGE :] else {}
                return 200, link, entries[start : start + self.PAGE]
            case ["", "repository", "blobs", blob, "raw"]:
                return 200, {}, self.repository.git("cat-file", "blob", blob)
            case ["", "repository", "archive.tar.gz"]:
                return 200, {}, self.archive(query["sha"])
        return None

    def push(self, secret, branch="main"):
        project = {"path_with_namespace": "Acme/Shop", "default_branch": "main"}
        event = {"ref": f"refs/heads/{branch}", "after": self.head(), "commits": [], "project": project}
        return {"content": json.dumps(event).encode(), "headers": {"x-gitlab-token": secret}}


class SigningGitLab(GitLab):
    def push(self, secret, branch="main"):
        body = super().push(secret, branch)["content"]
        digest = hmac.digest(base64.b64decode(secret.removeprefix("whsec_")), b"id1.1700000000." + body, "sha256")
        signature = f"v1,{base64.b64encode(digest).decode()}"
        return {
            "content": body,
            "headers": {"webhook-id": "id1", "webhook-timestamp": "1700000000", "webhook-signature": signature},
        }
