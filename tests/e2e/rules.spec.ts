import { checkAccessibility, expect, screenshots, test } from "./support/fixtures";

const command = (session_id: string, command: string) => ({
  event: "tool",
  session_id,
  repo: { remote: "git@example.com:acme/shop.git", branch: "main" },
  tool: { name: "Bash", input: { command } },
});

test("a rule is filed in a rulebook, tried out and verified", async ({ page }) => {
  await page.goto("/rulebooks");
  for (const [button, title] of Object.entries({ "New rulebook": "Engineering", "New topic": "Git" })) {
    await page.getByRole("button", { name: button }).click();
    await page.getByLabel("Title").fill(title);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toBeHidden();
  }
  await screenshots(page, "rulebooks");
  await page.getByRole("link", { name: "Git", exact: true }).click();
  await page.getByRole("link", { name: "New rule" }).click();
  await page.getByLabel("Title", { exact: true }).fill("Never force-push a shared branch");
  await page.getByLabel("Commands").fill("git push -f\ngit push --force");
  await page.getByLabel("Hold the first matching command").check();
  await page.getByRole("button", { name: "Add a write" }).click();
  await page.getByLabel("Path").fill("scripts/*.sh");
  await page.getByLabel("Contains").fill("push --force");
  await page.getByLabel("Counter-examples").fill("git push -f origin my-branch");
  await page.getByLabel("How to verify it").fill("See whether the host protects branches yet.");
  await checkAccessibility(page);
  await screenshots(page, "rule-form");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("link", { name: "Engineering / Git" })).toBeVisible();
  await expect(page.getByText("It fires on its counter-examples")).toBeVisible();
  await screenshots(page, "rule");

  await page.getByRole("link", { name: "Try it" }).click();
  await page.getByText("Command", { exact: true }).click();
  await page.getByLabel("Text to try").fill("cd web && git push -f");
  await expect(page.getByRole("region", { name: "Would fire" })).toContainText("the command matches `git push -f`");
  await expect(page.getByText("would be held once")).toBeVisible();
  await screenshots(page, "trial");

  await page.goto("/rules");
  await screenshots(page, "rules");
  await page.getByRole("link", { name: "Checks due (1)" }).click();
  await page.getByRole("button", { name: "Still holds" }).click();
  await expect(page.getByText("No check is due")).toBeVisible();
});

test("telemetry and a receipt show what was sent, and tuning asks why", async ({ page, api }) => {
  await api.post("/api/rules", { title: "Lint before you build", commands: ["make"] });
  await api.post("/api/rules", { title: "Sign release tags", commands: ["git tag"] });
  for (const session of "abcde") await api.post("/api/plugin/events", command(session, "make all"));
  await page.goto("/recall?tab=telemetry");
  await expect(page.getByRole("region", { name: "Noisy rules" })).toContainText("Lint before you build");
  await expect(page.getByRole("region", { name: "Rules that never fired" })).toContainText("Sign release tags");
  await checkAccessibility(page);
  await screenshots(page, "telemetry");

  await page.getByRole("tab", { name: "Receipts" }).click();
  await page.getByRole("link", { name: "acme/shop" }).first().click();
  await expect(page.getByText("the command matches `make`")).toBeVisible();
  await screenshots(page, "receipt");

  await page.getByRole("tab", { name: "Tuning" }).click();
  await page.getByRole("button", { name: "Change command" }).click();
  await page.getByRole("switch", { name: "On" }).uncheck();
  await page.getByLabel("Why?").fill("Too chatty during builds");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("region", { name: "History" })).toContainText("Too chatty during builds");
  await screenshots(page, "tuning");
  expect((await api.post("/api/plugin/events", command("f", "make all"))).records).toEqual([]);
});

test("moments and reply shapes are edited in the settings", async ({ page, api }) => {
  await api.post("/api/rules", { title: "Announce the deploy", moments: ["deploying"] });
  await page.goto("/settings/general");
  await page.getByLabel("A plan for review").fill("as a table");
  await page.getByRole("button", { name: "Save the shapes" }).click();
  await page.getByRole("button", { name: "Deploying" }).click();
  const deploying = page.getByRole("region", { name: "Deploying" });
  await deploying.getByLabel("Your commands").fill("ship.sh");
  await deploying.getByRole("button", { name: "Save the moment" }).click();
  await expect(page.getByText("Moment saved.")).toBeVisible();
  await screenshots(page, "moments");
  expect((await api.post("/api/plugin/events", command("a", "./ship.sh"))).context).toContain("Announce the deploy");
  expect((await api.get("/api/settings/reply-shapes")).plan).toBe("as a table");
});

test("a lesson points to its rule, and a process is stored", async ({ page, api }) => {
  await api.post("/api/rules", { title: "Stop what you start" });
  await page.goto("/lessons/new?title=The port stays taken");
  await page.getByRole("combobox", { name: "Rules that it illustrates" }).click();
  await page.getByRole("option", { name: "Stop what you start" }).click();
  await page.getByLabel("Errors").fill("EADDRINUSE");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("heading", { name: "The port stays taken" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Stop what you start" })).toBeVisible();

  await page.goto("/processes/new?title=Cut a release");
  await page.getByLabel("When to use it").fill("Before shipping a version.");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("heading", { name: "Cut a release" })).toBeVisible();
  await page.getByRole("link", { name: "Processes" }).first().click();
  await expect(page.getByRole("listitem").filter({ hasText: "Cut a release" })).toContainText("Before shipping");
});
