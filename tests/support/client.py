"""One user's way into a test server: REST, MCP and hook events."""

import asyncio
import json
import time
import uuid

import fastmcp
import httpx2

PASSWORD = "correct horse battery"


class Refused(Exception):
    """A 4xx or 5xx reply, or a tool error."""

    def __init__(self, status, reply):
        super().__init__(f"{status}: {reply}")
        self.status, self.reply, self.message = status, reply, reply.get("error", "")


def refusal(call, *args, **fields):
    """The `Refused` that the call must raise."""
    try:
        reply = call(*args, **fields)
    except Refused as refused:
        return refused
    raise AssertionError(f"not refused: {reply}")


def ids(page):
    return [item["id"] for item in page.get("items", [])]


class Client:
    def __init__(self, url, user=None, key=None):
        self.url, self.user, self.key = url, user, key
        headers = {"authorization": f"Bearer {key}"} if key else {}
        self.http = httpx2.Client(base_url=url, headers=headers, timeout=120, verify=False)

    def request(self, method, path, **options):
        response = self.http.request(method, path, **options)
        if response.is_error:
            raise Refused(response.status_code, response.json())
        return response.json()

    def get(self, path, /, **query):
        return self.request("GET", path, params=query or None)

    def post(self, path, /, **fields):
        return self.request("POST", path, content=json.dumps(fields))

    def patch(self, path, /, **fields):
        return self.request("PATCH", path, content=json.dumps(fields))

    def delete(self, path, /, **query):
        return self.request("DELETE", path, params=query or None)

    def browser(self):
        """The same user, signed in with a cookie."""
        browser = Client(self.url, self.user)
        browser.post("/api/auth/login", email=self.user.email, password=PASSWORD)
        return browser

    def mcp(self):
        return fastmcp.Client(f"{self.url}/mcp", auth=self.key, verify=False)

    def tool_result(self, tool, arguments, use_id=None):
        async def call():
            async with self.mcp() as client:
                meta = {"claudecode/toolUseId": use_id} if use_id else None
                return await client.call_tool_mcp(tool, arguments, meta=meta)

        return asyncio.run(call())

    def tool(self, tool, /, _use_id=None, **arguments):
        result = self.tool_result(tool, arguments, _use_id)
        reply = json.loads(result.content[0].text)
        if result.is_error:
            raise Refused(reply["status"], reply)
        return reply

    def search(self, text, **filters):
        return self.get("/api/search", q=text, **filters)

    def wait_until_embedded(self, seconds=120):
        deadline = time.monotonic() + seconds
        while (status := self.get("/api/status"))["embedder"] != "ready" or status["pending_embeddings"]:
            assert time.monotonic() < deadline, status
            time.sleep(0.05)

    def project(self, title="Shop", **fields):
        """A project bound to a remote of its own."""
        remote = f"git@example.com:acme/{uuid.uuid4().hex[:8]}.git"
        return self.post("/api/projects", **{"title": title, "repos": [{"remote": remote}], "force": True} | fields)

    def session(self, project=None, **where):
        """A Claude session, in the project's repository if one is given."""
        if project:
            where = {"cwd": "/src/shop", "repo": {"remote": project["repos"][0]["remote"], "root": "/src/shop"}} | where
        return ClaudeSession(self, {"session_id": str(uuid.uuid4())} | where)


class ClaudeSession:
    """Reports events as the plugin does."""

    def __init__(self, client, fields):
        self.client, self.fields, self.id = client, fields, fields["session_id"]

    def event(self, event, **fields):
        return self.client.post("/api/plugin/events", event=event, **self.fields | fields)

    def subagent(self, agent_id):
        return ClaudeSession(self.client, self.fields | {"agent_id": agent_id})

    def start(self, source="startup"):
        return self.event("session_start", source=source)

    def prompt(self, text, **fields):
        return self.event("prompt", text=text, **fields)

    def command(self, command, description="", **fields):
        return self.event(
            "tool", tool={"name": "Bash", "input": {"command": command, "description": description}}, **fields
        )

    def write(self, path, content):
        return self.event("tool", tool={"name": "Write", "input": {"file_path": path, "content": content}})

    def tool(self, tool, /, **arguments):
        use_id = f"toolu_{uuid.uuid4().hex}"
        self.event("tool", tool={"name": f"mcp__plugin_scribe_scribe__{tool}", "use_id": use_id})
        return self.client.tool(tool, _use_id=use_id, **arguments)


def offered(reply):
    return [record["id"] for record in reply["records"]]
