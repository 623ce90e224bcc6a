import { checkAccessibility, expect, screenshots, test } from "./support/fixtures";

test("a project is created with its repository, and gathers notes", async ({ page, api }) => {
  await page.goto("/projects");
  await page.getByRole("link", { name: "New project" }).click();
  await page.getByLabel("Title").fill("Shop");
  await page.getByLabel("Goal").fill("Take payments in three currencies.");
  await page.getByRole("button", { name: "Add a repository" }).click();
  await page.getByLabel("Remote").fill("git@example.com:acme/shop.git");
  await checkAccessibility(page);
  await screenshots(page, "project-form");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("heading", { name: "Shop" })).toBeVisible();

  await page.getByRole("link", { name: "New note" }).click();
  await page.getByLabel("Title").fill("Prices are stored in cents");
  await page.keyboard.press("Control+s");
  await expect(page.getByRole("heading", { name: "Prices are stored in cents" })).toBeVisible();
  await page.getByRole("link", { name: "Shop" }).first().click();
  await expect(page.getByRole("link", { name: "Prices are stored in cents" })).toBeVisible();
  await screenshots(page, "project");

  const [{ id }] = (await api.get("/api/projects")).items;
  expect(await api.get(`/api/projects/${id}`)).toMatchObject({
    goal: "Take payments in three currencies.",
    repos: [{ remote: "git@example.com:acme/shop.git" }],
  });
});
