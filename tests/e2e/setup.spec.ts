import { checkAccessibility, expect, screenshots, test } from "./support/fixtures";
import { client, startServer } from "./support/server";

test.use({ signedIn: false, timezoneId: "Europe/Lisbon" });

test("the setup link makes the admin, and the guide leads to a working key", async ({ page }) => {
  const server = await startServer(); // one that has no admin yet
  try {
    await page.goto(`${server.url}/setup?token=${server.setupToken}`);
    await page.getByLabel("Name").fill("Admin");
    await page.getByLabel("Email").fill("admin@example.com");
    await page.getByLabel("Password", { exact: true }).fill("correct horse battery");
    await checkAccessibility(page);
    await page.getByRole("button", { name: "Create account" }).click();
    await expect(page.getByRole("heading", { name: "Connect Claude Code" })).toBeVisible();
    await screenshots(page, "first-run");

    await page.getByRole("link", { name: "Open MCP Access" }).click();
    await page.getByLabel("Key name").fill("Laptop");
    await page.getByRole("button", { name: "Create key" }).click();
    const key = await page.getByRole("group", { name: "the key" }).innerText();
    await expect(page.getByRole("group", { name: "the install line" })).toContainText(`api_key=${key}`);
    await expect(page.getByRole("img", { name: "Hook events: waiting" })).toBeVisible();

    const claude = client(server.url, { key });
    await claude.post("/api/plugin/events", { event: "session_start", session_id: "first", cwd: "/src/shop" });
    await expect(page.getByRole("img", { name: "Hook events: done" })).toBeVisible();
    await screenshots(page, "mcp-access");
    await claude.tool("create_note", { title: "The first memory" });
    await expect(page.getByRole("img", { name: "Tool calls: done" })).toBeVisible();
    await checkAccessibility(page);
    expect(await claude.get("/api/settings/general")).toMatchObject({ time_zone: "Europe/Lisbon" });

    await page.getByRole("link", { name: "Dashboard" }).click();
    await expect(page.getByRole("region", { name: "Recorded by Claude lately" })).toContainText("The first memory");
    await expect(page.getByRole("heading", { name: "Connect Claude Code" })).toBeHidden();

    await page.goBack();
    await page.getByRole("button", { name: "Revoke Laptop" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
    await expect(page.getByRole("button", { name: "Revoke Laptop" })).toBeHidden();
    await expect(claude.get("/api/auth/me")).rejects.toThrow("401");
  } finally {
    await page.goto("about:blank");
    await server.stop();
  }
});
