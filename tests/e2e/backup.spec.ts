import { expect, screenshots, test } from "./support/fixtures";

test.use({ admin: true });

test("a downloaded backup brings back a purged note", async ({ page, api }) => {
  const note = await api.post("/api/notes", { title: "Worth keeping" });
  await page.goto("/settings/data");
  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download a backup" }).click();
  const backup = await (await downloading).path();
  await api.delete(`/api/notes/${note.id}`);
  await page.request.delete(`/api/trash/${note.id}`);

  const restore = page.getByRole("region", { name: "Restore" });
  await restore.locator("input[type=file]").setInputFiles(backup);
  await restore.getByRole("button", { name: "Restore" }).click();
  await expect(restore.getByLabel(`${api.user.email} becomes`)).toBeVisible();
  await screenshots(page, "restore");
  await restore.getByRole("button", { name: "Confirm and restore" }).click();
  await expect(restore.getByRole("status")).toContainText("Restored 1 records");
  expect((await api.get("/api/notes")).items[0].title).toBe("Worth keeping");
});
