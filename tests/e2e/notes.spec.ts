import { checkAccessibility, expect, screenshots, test } from "./support/fixtures";

const body = (page) => page.getByRole("textbox", { name: "Body" });
const save = async (page) => {
  await page.keyboard.press("Control+s");
  await expect(page.getByRole("button", { name: "History" })).toBeVisible();
};
const stored = async (page, api) => api.get(`/api${new URL(page.url()).pathname}`);

async function typeAfter(page, text, typed) {
  await body(page).getByText(text).click();
  await page.keyboard.press("End");
  await page.keyboard.type(typed);
}

test("a note is written with Markdown keys, the block menu and tags", async ({ page, api }) => {
  await api.post("/api/notes", { title: "Other", tags: ["area/backend"] });
  await page.goto("/notes/new");
  await page.getByLabel("Title").fill("Release steps");
  await page.getByLabel("Tags").first().fill("back");
  await page.getByRole("option", { name: "area/backend" }).click();
  await body(page).waitFor();
  await page.getByLabel("Title").press("Enter");
  await page.keyboard.type("## Before\nKeep a List<String> of **all** snake_case names.\n[ ] tag it\nship it\n\n");
  await page.keyboard.type("```js\nconst a = 1\n\n\n/");
  await expect(body(page).locator(".hljs-keyword")).toHaveText("const");
  await screenshots(page, "editor");
  await checkAccessibility(page);
  await page.keyboard.type("tab\n");
  for (const cell of ["Step", "Who", "a|b"]) {
    await page.keyboard.type(cell);
    await page.keyboard.press("Tab");
  }
  await body(page).getByRole("checkbox").first().check();
  await save(page);

  expect(await stored(page, api)).toMatchObject({
    tags: ["area/backend"],
    body: [
      "## Before",
      "Keep a List<String> of **all** snake_case names.",
      "- [x] tag it\n- [ ] ship it",
      "```js\nconst a = 1\n```",
      "| Step | Who |\n| --- | --- |\n| a\\|b |  |\n|  |  |",
    ].join("\n\n"),
  });
  await expect(page.getByRole("cell", { name: "a|b" })).toBeVisible();
  await expect(page.locator(".hljs-keyword")).toHaveText("const");
  await screenshots(page, "note");
});

test("editing one paragraph changes no other byte, in either mode", async ({ page, api }) => {
  const text = [
    "---\ntags: [a]\n---",
    "Plain paragraph",
    "````md\n```js\nlet a\n```\n````",
    "* A List<String>[^1] & _more_\n    * [[Link]]",
    "<!-- a comment -->\n\n",
    "a|b\n:-|-:\n1|2",
    "[^1]: The footnote.\n",
  ]
    .join("\n\n")
    .replaceAll("\n", "\r\n");
  const { id } = await api.post("/api/notes", { title: "Fragile", body: text });
  await page.goto(`/notes/${id}/edit`);
  await typeAfter(page, "Plain paragraph", "x");
  await page.keyboard.press("Control+z");
  await save(page);
  expect(await stored(page, api)).toMatchObject({ body: text, version: 1 });

  await page.keyboard.press("e");
  await typeAfter(page, "Plain paragraph", ", edited");
  await screenshots(page, "editor-fragile");
  await page.getByText("Source", { exact: true }).click();
  await typeAfter(page, "Plain paragraph, edited", " twice");
  await screenshots(page, "editor-source");
  await save(page);
  expect((await stored(page, api)).body).toBe(text.replace("paragraph", "paragraph, edited twice"));
});

test("a note that the rich editor would harm opens as source, and says why", async ({ page, api }) => {
  const { id } = await api.post("/api/notes", { title: "Ragged", body: "| a |\n|---|\n| b | extra |" });
  await page.goto(`/notes/${id}/edit`);
  await expect(page.getByText(/edited as source, because .* table at line 1/)).toBeVisible();
  await expect(body(page)).toContainText("| b | extra |");
});

test("wikilinks are suggested, create what is missing, and survive a rename", async ({ page, api }) => {
  const target = await api.post("/api/notes", { title: "Deploy checklist" });
  await page.goto("/notes/new?title=Runbook");
  await body(page).pressSequentially("See [[Depl");
  await expect(page.getByRole("option").first()).toHaveText("Deploy checklist");
  await page.keyboard.type("\n and [[Rollback|going back]], not `[[Code]]`.");
  await save(page);
  await expect(page.getByRole("article").getByRole("link")).toHaveText(["Deploy checklist", "going back"]);

  await page.getByRole("link", { name: "going back" }).click();
  await expect(page.getByLabel("Title")).toHaveValue("Rollback");
  await save(page);
  await api.patch(`/api/notes/${target.id}`, { title: "Shipping" });
  await page.getByRole("region", { name: "Backlinks" }).getByRole("link", { name: "Runbook" }).click();
  await expect(page.getByRole("link", { name: "going back" })).toHaveAttribute("href", /notes\/\d+$/);
  await page.getByRole("link", { name: "Deploy checklist" }).click();
  await expect(page.getByRole("heading", { name: "Shipping" })).toBeVisible();
});

test("a draft survives a reload, and a conflict with Claude loses neither side", async ({ page, api }) => {
  const { id } = await api.post("/api/notes", { title: "Caching", body: "First thought.\n\nSecond thought." });
  await page.goto(`/notes/${id}/edit`);
  await typeAfter(page, "First thought.", " Mine.");
  await api.tool("edit_record", { id, append: "Added by Claude." });
  await page.reload();
  await expect(body(page)).toContainText("First thought. Mine.");

  await page.keyboard.press("Control+s");
  await expect(page.getByRole("region", { name: "Your changes" })).toContainText("Mine.");
  await expect(page.getByRole("region", { name: "Saved meanwhile by Claude" })).toContainText("Added by Claude.");
  await checkAccessibility(page);
  await screenshots(page, "conflict");
  await page.getByRole("button", { name: "Save both together" }).click();
  await expect(page.getByRole("button", { name: "Edit", exact: true })).toBeVisible();
  expect((await stored(page, api)).body).toBe("First thought. Mine.\n\nSecond thought.\n\nAdded by Claude.");
});

test("an open note follows Claude's change, and history shows and undoes it", async ({ page, api }) => {
  const { id } = await api.post("/api/notes", { title: "Timeouts", body: "Wait 5 seconds." });
  await page.goto(`/notes/${id}`);
  await expect(page.getByRole("article")).toHaveText("Wait 5 seconds.");
  await api.tool("edit_record", { id, find: "5", replace: "30" });
  await expect(page.getByRole("article")).toHaveText("Wait 30 seconds.");

  await page.getByRole("button", { name: "History" }).click();
  await expect(page.getByRole("button", { name: /Version 2/ })).toContainText("By Claude");
  await expect(page.getByRole("deletion")).toHaveText("Wait 5 seconds.");
  await expect(page.getByRole("insertion")).toHaveText("Wait 30 seconds.");
  await checkAccessibility(page);
  await screenshots(page, "history");
  await page.getByRole("button", { name: /Version 1/ }).click();
  await page.getByRole("button", { name: "Restore this version" }).click();
  await expect(page.getByRole("article")).toHaveText("Wait 5 seconds.");
});

test("stored text never runs, and a remote image loads only when asked", async ({ page, api }) => {
  const image = "https://images.test/chart.svg";
  let requests = 0;
  await page.route(image, (route) => {
    requests++;
    return route.fulfill({ contentType: "image/svg+xml", body: '<svg xmlns="http://www.w3.org/2000/svg"/>' });
  });
  const run = "document.title='ran'";
  const text = `<script>${run}</script>\n\n<img src="${image}" onerror="${run}">\n\n[go](javascript:${run})\n\n![Chart](${image})`;
  const { id } = await api.post("/api/notes", { title: `<img src=x onerror="${run}">`, body: text });
  await page.goto(`/notes/${id}/edit`);
  await expect(body(page)).toContainText("<script>");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("article")).toContainText("<script>");
  await expect(page.getByRole("article").locator("a, img, script")).toHaveCount(0);
  expect(requests).toBe(0);

  await page.getByRole("button", { name: "Load image from images.test" }).click();
  await expect.poll(() => requests).toBe(1);
  await expect(page).not.toHaveTitle("ran");
});
