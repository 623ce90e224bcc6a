import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

import { checkAccessibility, expect, screenshots, test } from "./support/fixtures";
import type { Api } from "./support/server";

const REMOTE = "git@example.com:acme/shop.git";
const slug = (name: string) =>
  `def ${name}(title):\n    words = re.findall("[a-z0-9]+", title.lower())\n    return "-".join(words).strip("-")\n`;
const fetcher = (name: string) =>
  `def ${name}(url):\n    reply = http.get(url, timeout=5)\n    reply.raise_for_status()\n    return reply.json()["items"]\n`;

/** As `scribe scan` would. */
async function scan(api: Api, texts: Record<string, string>) {
  const blob = (text: string) => createHash("sha1").update(text).digest("hex");
  const files = Object.entries(texts).map(([path, text]) => ({ path, text, blob: blob(text) }));
  await api.post("/api/scans/files", {
    remote: REMOTE,
    commit: blob(JSON.stringify(texts)),
    is_default_branch: true,
    files,
  });
}

test("a snippet is recorded, found by place, merged, and follows its source", async ({ page, api }) => {
  const { id: project_id } = await api.post("/api/projects", { title: "Shop", repos: [{ remote: REMOTE }] });
  await page.goto(`/snippets/new?project_id=${project_id}`);
  await page.getByLabel("Title").fill("URL slug from a title");
  await page.getByLabel("When to use it").fill("Turn a product’s name into the last part of its address.");
  await page.getByRole("textbox", { name: "Code" }).fill(slug("slugify"));
  await page.getByLabel("Signature").fill("slugify(title: str) -> str");
  await page.getByRole("button", { name: "Add a location" }).click();
  await page.getByLabel("Repository").fill("shop");
  await page.getByLabel("Path").fill("lib/text.py");
  await page.getByLabel("Symbol").fill("slugify");
  await screenshots(page, "snippet-form");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Not compared yet")).toBeVisible();

  const locations = [{ repo: "shop", path: "blog/urls.py", symbol: "to_url" }];
  await api.post("/api/snippets", { title: "Post addresses", code: slug("to_url"), locations, project_id });
  await scan(api, { "lib/text.py": slug("slugify").replace('.strip("-")', "[:80]") });
  await page.goto("/snippets");
  await expect(page.getByRole("listitem").filter({ hasText: "URL slug" })).toContainText("Diverged");
  await screenshots(page, "snippets");
  await page.getByLabel("File or folder").fill("li");
  await expect(page.getByText("Nothing is recorded there")).toBeVisible();

  await page.getByRole("link", { name: "Duplicates" }).click();
  await expect(page.getByText("Their code is alike")).toBeVisible();
  await screenshots(page, "snippet-duplicates");
  await page.getByRole("button", { name: "Keep URL slug" }).click();
  await expect(page.getByText("No likely duplicates")).toBeVisible();

  await page.goto("/snippets?path=blog");
  await page.getByRole("link", { name: "URL slug" }).click();
  await expect(page.getByRole("region", { name: "Merged from" })).toContainText("Post addresses");
  await checkAccessibility(page);
  await screenshots(page, "snippet");
  await page.getByRole("button", { name: "Accept the source" }).click();
  await expect(page.getByRole("region", { name: "Code" })).toContainText("[:80]");
  await page.getByRole("button", { name: "Undo the merge" }).click();
  await expect(page.getByText("blog/urls.py")).toBeHidden();
});

test("shapes are classified in bulk, and look-alikes become a snippet", async ({ page, api }) => {
  const { id: project_id } = await api.post("/api/projects", { title: "Shop", repos: [{ remote: REMOTE }] });
  await api.post("/api/snippets", { title: "URL slug", code: slug("slugify"), language: "python", project_id });
  await scan(api, {
    "lib/text.py": slug("slugify"),
    "app/blog/urls.py": slug("to_url") + fetcher("list_posts"),
    "app/orders.py": fetcher("list_orders"),
    "app/broken.py": "def (((",
  });
  await page.goto("/shapes");
  await page.getByRole("link", { name: "Shop" }).click();
  await page.getByLabel("Select slugify").check();
  await page.getByLabel("Select to_url").check();
  await checkAccessibility(page);
  await screenshots(page, "shapes");
  await page.getByRole("button", { name: "Classify 2" }).click();
  await screenshots(page, "shapes-classify");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("2 of 4")).toBeVisible();

  await page.getByRole("tab", { name: "Folders" }).click();
  await expect(page.getByRole("row", { name: "app" })).toContainText("1 of 3");
  await expect(page.getByText("app/broken.py does not parse")).toBeVisible();
  await screenshots(page, "shapes-folders");
  await page.getByRole("tab", { name: "Look-alikes" }).click();
  await screenshots(page, "shapes-candidates");
  await page.getByRole("button", { name: "Make the first a snippet" }).click();
  await expect(page.getByLabel("Path")).toHaveValue("app/blog/urls.py");
});

test("a forge is connected and tested", async ({ page }) => {
  const forge = createServer().listen(0, "127.0.0.1");
  await once(forge, "listening");
  await page.goto("/settings/integrations");
  await page.getByRole("button", { name: "Connect a forge" }).click();
  await page
    .getByRole("dialog")
    .getByLabel("Address")
    .fill(`http://127.0.0.1:${(forge.address() as AddressInfo).port}`);
  await page.getByRole("textbox", { name: "Token" }).fill("a-token");
  await page.getByRole("button", { name: "Connect", exact: true }).click();
  await expect(page.getByRole("group", { name: "the webhook secret" })).toContainText("whsec_");
  await screenshots(page, "forge-webhook");
  await page.getByRole("button", { name: "Done" }).click();
  await page.getByRole("region", { name: "Forges" }).getByRole("button", { name: "Test" }).click();
  await expect(page.getByText("an admin can allow it")).toBeVisible();
  await screenshots(page, "forges");
  forge.close();
});
