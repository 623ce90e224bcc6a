import { checkAccessibility, expect, screenshots, test } from "./support/fixtures";

test("tasks are written, filtered and dragged across the board", async ({ page, api }) => {
  const { id: project_id } = await api.post("/api/projects", { title: "Shop" });
  const add = (fields: object) => api.post("/api/tasks", { project_id, ...fields });
  const schema = await add({ title: "Add the gift card table", priority: "high", due_date: "2020-03-01" });
  const spike = await add({ title: "Can the till scan QR codes?", task_kind: "spike", status: "in_progress" });
  await api.post(`/api/tasks/${schema.id}/logs`, { content: "Drafted; the **index** is next.", session_id: "one" });

  await page.goto(`/tasks/new?project_id=${project_id}`);
  await page.getByLabel("Title").fill("Add a gift card table to the admin pages");
  await expect(page.getByRole("link", { name: schema.title })).toBeVisible();
  await page.getByLabel("Due").fill("2040-05-01");
  await checkAccessibility(page);
  await screenshots(page, "task-form");
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByPlaceholder("Add a blocker…").click();
  await page.getByRole("option", { name: schema.title }).click();
  await page.getByRole("link", { name: schema.title }).click();
  await expect(page.getByText("claimed this task")).toBeVisible();
  await page.getByLabel("New log").fill("Reviewed.");
  await page.getByRole("button", { name: "Log", exact: true }).click();
  await expect(page.getByRole("paragraph").getByText("Reviewed.")).toBeVisible();
  await checkAccessibility(page);
  await screenshots(page, "task");

  await page.goto("/tasks");
  await expect(page.getByText("Blocked")).toBeVisible();
  await screenshots(page, "tasks");
  await page.getByPlaceholder("Status").click();
  await page.getByRole("option", { name: "Ready" }).click();
  await expect(page.locator("[data-row]")).toHaveText([spike.title]);

  await page.getByText("Board", { exact: true }).click();
  const done = page.getByRole("region", { name: "Done" });
  await expect(page.getByRole("article")).toHaveCount(3);
  await screenshots(page, "board");
  await page.getByRole("article").filter({ hasText: spike.title }).dragTo(done);
  await page.getByLabel("Answer").fill("Yes, from firmware 4.");
  await page.getByRole("button", { name: "Close the spike" }).click();
  await expect(done.getByRole("link", { name: spike.title })).toBeVisible();
  expect(await api.get(`/api/tasks/${spike.id}`)).toMatchObject({ status: "done", answer: "Yes, from firmware 4." });
});

test("the project page shows plans and systems, and steps are reordered", async ({ page, api }) => {
  const repo = { remote: "git@example.com:acme/hats.git", root: "/src/hats", branch: "main" };
  const project = await api.post("/api/projects", {
    title: "Hats",
    goal: "Sell hats.",
    repos: [{ remote: repo.remote }],
  });
  const project_id = project.id;
  await api.post("/api/systems", { project_id, title: "Payments", body: "Invoices, refunds, tax.", area: "Billing" });
  const steps = ["Import customers", "Switch checkout"];
  await api.post("/api/plans", { project_id, title: "Move to Stripe", body: "Take cards through Stripe.", steps });
  await api.post("/api/plugin/events", { event: "session_end", session_id: "one", repo, text: "Webhooks come next." });

  await page.goto(`/projects/${project_id}`);
  await expect(page.getByText("Next: Import customers")).toBeVisible();
  await expect(page.getByText("Webhooks come next.")).toBeVisible();
  await checkAccessibility(page);
  await screenshots(page, "project-picture");
  await page.getByRole("link", { name: "Move to Stripe" }).first().click();
  await page.getByLabel("New step").fill("Announce it");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Move Announce it up" }).click();
  const rows = page.getByRole("region", { name: "Steps" }).getByRole("link");
  await expect(rows).toHaveText(["Import customers", "Announce it", "Switch checkout"]);
  await screenshots(page, "milestone");

  await page.goto(`/notes/new?project_id=${project_id}`);
  await page.getByLabel("Title").fill("Refunds need a credit invoice");
  await page.getByRole("button", { name: "File it there" }).click();
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("button", { name: "More actions" }).click();
  await page.getByRole("menuitem", { name: "Mark as superseded…" }).click();
  await page.getByPlaceholder("Find a record…").click();
  await page.getByRole("option", { name: "Move to Stripe" }).click();
  await expect(page.getByRole("status").getByRole("link", { name: "Move to Stripe" })).toBeVisible();
  await screenshots(page, "superseded");
  await page.goto("/notes?area=Billing");
  await expect(page.getByRole("link", { name: /Superseded by/ })).toBeVisible();
});

test.describe(() => {
  test.use({ admin: true });

  test("an admin adds a shared area", async ({ page }) => {
    await page.goto("/settings/areas");
    await page.getByLabel("Name of the new area").fill("Maps");
    await page.getByRole("button", { name: "Add", exact: true }).click();
    await expect(page.getByLabel("Name of Maps")).toBeVisible();
    await screenshots(page, "areas");
  });
});
