import { checkAccessibility, expect, screenshots, test } from "./support/fixtures";

test.use({ admin: true });

test("a note becomes an idea, and each project on its platform answers", async ({ page, api }) => {
  await page.goto("/settings/platforms");
  await page.getByLabel("Name of the new platform").fill("Edge worker");
  await page.getByRole("button", { name: "Add" }).click();
  await expect(page.getByLabel("Name of Edge worker")).toBeVisible();

  const shop = await api.post("/api/projects", { title: "Shop" });
  const billing = await api.post("/api/projects", { title: "Billing" });
  await api.tool("set_project_platforms", { id: shop.id, platforms: ["Edge worker"] });
  const title = "Retry with jitter";
  const note = await api.post("/api/notes", { title, body: "Spread retries out.", project_id: shop.id });
  await page.goto(`/notes/${note.id}`);
  await page.getByRole("button", { name: "More" }).click();
  await page.getByRole("menuitem", { name: "Promote to an idea" }).click();
  await page.getByLabel("Why").fill("Retries in step overwhelm a recovering service.");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("heading", { name: "Answers" })).toBeVisible();
  const idea = page.url();

  await page.goto(`/projects/${billing.id}`);
  await page.getByRole("combobox", { name: "Platforms" }).fill("Edge");
  await page.getByRole("option", { name: "Edge worker" }).click();
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "1 idea waits for an answer" }).click();
  await expect(page.getByRole("columnheader")).toHaveText(["Idea", "Billing"]);

  await page.goto("/family");
  const cell = (state: string, project: string) =>
    page.getByRole("button", { name: `${state}: ${title}, in ${project}` });
  for (const [project, answer, reason] of [
    ["Shop", "Variant", "The gateway retries for us."],
    ["Billing", "Owed", ""],
  ] as const) {
    await cell("Unanswered", project).click();
    await page.getByRole("radio", { name: answer }).check();
    await page.getByLabel("Reason").fill(reason);
    await page.getByRole("button", { name: "Answer", exact: true }).click();
    await expect(cell(answer, project)).toBeVisible();
  }
  await expect(page.getByText("The gateway retries for us.")).toBeVisible();
  await checkAccessibility(page);
  await screenshots(page, "family");
  const [task] = (await api.get("/api/tasks")).items;
  await api.tool("patch_task_status", { id: task.id, status: "done" });
  await expect(cell("Adopted", "Billing")).toBeVisible();

  for (const [why, isRewording] of [
    ["Retries in step swamp a recovering service.", true],
    ["Our providers ban bursts.", false],
  ] as const) {
    await page.goto(`${idea}/edit`);
    await page.getByLabel("Why").fill(why);
    await page.getByLabel("Only a rewording").setChecked(isRewording);
    await page.getByRole("button", { name: "Save" }).click();
    await expect(cell("Adopted", "Billing")).toBeVisible();
    await expect(page.getByText("needs another look")).toHaveCount(isRewording ? 0 : 2);
  }
  await screenshots(page, "idea");
});
