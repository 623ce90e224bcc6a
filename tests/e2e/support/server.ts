import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";

const ROOT = resolve(import.meta.dirname, "../../..");

export type Server = Awaited<ReturnType<typeof startServer>>;

/** A real Scribe, with its own database. */
export async function startServer(...options: string[]) {
  const child = spawn(".venv/bin/python", ["-m", "tests.e2e.support.server", ...options], {
    cwd: ROOT,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const reply = async () => JSON.parse((await lines.next()).value);
  const { url, setupToken, issuer } = await reply();
  return {
    url,
    setupToken,
    async newUser(name = "Tester", { admin = false } = {}) {
      child.stdin.write(`${JSON.stringify({ name, admin })}\n`);
      return client(url, await reply());
    },
    issuer,
    /** The link in the next mail to that address. */
    linkFor(address: string): Promise<string> {
      child.stdin.write(`${JSON.stringify({ linkFor: address })}\n`);
      return reply();
    },
    async stop() {
      child.stdin.end();
      await once(child, "exit");
    },
  };
}

export type Api = ReturnType<typeof client>;

/** REST and MCP, with one user's key. */
export function client(url: string, user: { id?: number; email?: string; password?: string; key: string }) {
  async function send(method: string, path: string, body?: object) {
    const headers = {
      authorization: `Bearer ${user.key}`,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    };
    const response = await fetch(url + path, { method, headers, body: body && JSON.stringify(body) });
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    return response.json();
  }
  return {
    user,
    get: (path: string) => send("GET", path),
    post: (path: string, body = {}) => send("POST", path, body),
    put: (path: string, body = {}) => send("PUT", path, body),
    patch: (path: string, body = {}) => send("PATCH", path, body),
    delete: (path: string) => send("DELETE", path),
    /** As Claude would. */
    async tool(name: string, args = {}) {
      const call = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } };
      const { result } = await send("POST", "/mcp", call);
      if (result.isError) throw new Error(`${name}: ${result.content[0].text}`);
      return JSON.parse(result.content[0].text);
    },
  };
}
