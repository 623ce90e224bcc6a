import { checkAccessibility, expect, screenshots, test } from "./support/fixtures";

const rows = (page) => page.getByRole("main").getByRole("listitem");
const heading = (page) => page.getByRole("heading", { level: 1 });

test("Knowledge searches every kind as you type, and keeps its filters in the URL", async ({ page, api }) => {
  await api.post("/api/notes", { title: "Invoices are numbered per year", tags: ["billing/invoices"] });
  await api.post("/api/tasks", { title: "Email overdue invoices", tags: ["billing"] });
  await api.post("/api/notes", { title: "Logo colours" });
  await page.goto("/knowledge");
  await expect(rows(page)).toHaveCount(3);
  await page.getByRole("searchbox").pressSequentially("invoi");
  await expect(rows(page)).toHaveCount(2);
  await page.getByPlaceholder("Any tag").click();
  await page.getByRole("option", { name: /^billing \d/ }).click();
  await page.getByPlaceholder("Any kind").click();
  await page.getByRole("option", { name: "Notes" }).click();
  await expect(page).toHaveURL(/q=invoi&tag=billing&kind=note/);

  await page.reload();
  await expect(page.getByRole("searchbox")).toHaveValue("invoi");
  await expect(rows(page)).toHaveText([/Invoices are numbered/]);
});

test("deleting offers undo, and the trash restores a project or removes it for good", async ({ page, api }) => {
  const project = await api.post("/api/projects", { title: "Shop" });
  const note = await api.post("/api/notes", { title: "Prices", project_id: project.id });
  const trash = async (path) => {
    await page.goto(path);
    await page.getByRole("button", { name: "More actions" }).click();
    await page.getByRole("menuitem", { name: "Move to trash" }).click();
  };
  await trash(`/notes/${note.id}`);
  await expect(page.getByText("No notes yet")).toBeVisible();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(rows(page)).toHaveText([/Prices/]);

  await trash(`/projects/${project.id}`);
  await expect(page.getByText("No projects yet")).toBeVisible();
  await page.getByRole("link", { name: "Trash" }).click();
  await expect(rows(page)).toHaveText([/Shop/]);
  await checkAccessibility(page);
  await screenshots(page, "trash");
  await page.getByRole("button", { name: "Restore Shop" }).click();
  await expect(page.getByText("The trash is empty")).toBeVisible();

  await api.delete(`/api/notes/${note.id}`);
  await page.getByRole("button", { name: "Delete Prices for good" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete for good" }).click();
  await expect(page.getByText("The trash is empty")).toBeVisible();
  await expect(api.post(`/api/records/${note.id}/restore`)).rejects.toThrow("404");
});

test("the keyboard reaches every page, and keeps out of the way while typing", async ({ page, api }) => {
  await api.post("/api/notes", { title: "Older" });
  await api.post("/api/notes", { title: "Newer" });
  await api.post("/api/tasks", { title: "Waiting task" });
  const keys = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.goto("/");
  await expect(page.getByRole("region", { name: "Open tasks" })).toContainText("Waiting task");
  for (const [key, title] of Object.entries({
    p: "Projects",
    r: "Rules",
    g: "Graph",
    x: "Trash",
    h: "Dashboard",
    n: "Notes",
  })) {
    await keys("g", key);
    await expect(heading(page)).toHaveText(title);
  }
  await expect(rows(page)).toHaveCount(2);
  await keys("j", "j", "k", "j", "Enter");
  await expect(heading(page)).toHaveText("Older");
  await keys("e");
  await page.getByLabel("Title").fill("");
  await page.keyboard.type("gh nt?/e");
  await expect(page.getByLabel("Title")).toHaveValue("gh nt?/e");

  await keys("Escape", "?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Save");
  await screenshots(page, "help");
  await keys("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(heading(page)).toHaveText("Edit note");
  await keys("Escape");
  await expect(heading(page)).toHaveText("Dashboard");

  await keys("/");
  await expect(page.getByRole("searchbox")).toBeFocused();
  await keys("Escape", "t");
  await expect(heading(page)).toHaveText("New task");
  await keys("Escape", "n");
  await expect(heading(page)).toHaveText("New note");

  await keys("Control+k");
  await screenshots(page, "palette");
  await checkAccessibility(page);
  await page.keyboard.type("newer");
  await expect(page.getByRole("option").first()).toHaveText("Newer");
  await keys("Enter");
  await expect(heading(page)).toHaveText("Newer");
});

test("the graph filters by tag, keeps its physics, and opens what is clicked", async ({ page, api }) => {
  await api.post("/api/notes", { title: "Alone", tags: ["solo"] });
  await api.post("/api/notes", { title: "Pointer", body: "[[Alone]]" });
  await page.goto("/graph");
  await expect(page.getByText("2 records")).toBeVisible();
  await page.getByRole("button", { name: "Layout" }).click();
  await page.getByRole("slider", { name: "Repulsion" }).press("End");
  await page.getByRole("switch", { name: "Show tags" }).uncheck();
  await checkAccessibility(page);

  await page.goto("/graph?tag=solo");
  await expect(page.getByText("1 record", { exact: true })).toBeVisible();
  await expect(async () => {
    await page.locator("canvas").click({ timeout: 1000 }); // its middle, where a lone dot is
    await expect(heading(page)).toHaveText("Alone", { timeout: 2000 });
  }).toPass();
});

test("on a phone, the navigation is in a drawer and settings fit the screen", async ({ page, api }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("/");
  await page.getByRole("button", { name: "Open navigation" }).click();
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("combobox", { name: "Time zone" }).fill("Tokyo");
  await page.getByRole("option", { name: "Asia/Tokyo" }).click();
  await page.getByLabel("Days in the trash").fill("7");
  await page.getByRole("region", { name: "Time and trash" }).getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Settings saved.")).toBeVisible();
  expect(await api.get("/api/settings/general")).toMatchObject({ time_zone: "Asia/Tokyo", trash_days: 7 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});
