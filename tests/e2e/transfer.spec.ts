import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { checkAccessibility, expect, screenshots, test } from "./support/fixtures";

test("a folder is rehearsed, imported and exported", async ({ page, api }, info) => {
  const folder = info.outputPath("Handbook");
  await mkdir(join(folder, ".obsidian"), { recursive: true });
  const files = {
    ".obsidian/app.json": "{}",
    "Deploys.md": `---\naliases: [Releases]\nowner: Platform team\n---\nUse ghp_${"a1".repeat(18)}. See [[Rota]].`,
    "Rota.md": "Weekly.",
    "CLAUDE.md": "## Tone\n\nAlways write plainly.",
    "diagram.png": "",
  };
  for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);

  await page.goto("/settings/data");
  await page.getByLabel("Folder", { exact: true }).setInputFiles(folder);
  await page.getByRole("button", { name: "Dry run" }).click();
  await expect(page.getByText("nothing was saved: 4 created, 0 updated, 0 unchanged, 1 skipped")).toBeVisible();
  expect((await api.get("/api/notes")).total).toBe(0);

  await page.getByRole("button", { name: "Import", exact: true }).click();
  await expect(page.getByText(/^4 created/)).toBeVisible();
  for (const name of ["Created (4)", "Skipped (1)", "Credentials redacted (1)", "Rules with no cue yet (1)"]) {
    await page.getByRole("button", { name }).click();
  }
  await expect(page.getByRole("cell", { name: "GitHub token" })).toBeVisible();
  await checkAccessibility(page);
  await screenshots(page, "import");

  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "JSON" }).click();
  expect(JSON.parse(await readFile(await (await downloading).path(), "utf8")).records).toHaveLength(4);

  await page.getByRole("link", { name: "Deploys" }).click();
  await expect(page.getByRole("region", { name: "Imported" })).toContainText("Platform team");
  await screenshots(page, "imported-note");
});
