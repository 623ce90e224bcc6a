import { expect, test } from "./support/fixtures";

test.use({ serviceWorkers: "allow" });

test("the first load is at most 300 KB, without the editor or the graph", async ({ page }) => {
  await page.goto("/");
  await expect(page.getByRole("heading", { name: "Connect Claude Code" })).toBeVisible();
  await page.waitForLoadState("networkidle");
  const loaded = await page.evaluate(() =>
    [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")].map(
      ({ name, encodedBodySize }) => ({ name, bytes: encodedBodySize }),
    ),
  );
  const bytes = loaded.reduce((sum, { bytes }) => sum + bytes, 0);
  console.log(`First load: ${Math.round(bytes / 1000)} KB`);
  expect(bytes).toBeGreaterThan(100_000);
  expect(bytes).toBeLessThanOrEqual(300_000);
  expect(loaded.filter(({ name }) => /Editor|FormPage|Graph/.test(name))).toEqual([]);
});

test("the app can be installed, and its cache holds only the offline page", async ({ page, api }) => {
  const note = await api.post("/api/notes", { title: "Private" });
  await page.goto("/");
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.goto(`/notes/${note.id}`);
  await expect(page.getByRole("heading", { name: "Private" })).toBeVisible();

  const browser = await page.context().newCDPSession(page);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  const cached = await page.evaluate(async () => {
    const requests = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return requests.flat().map(({ url }) => new URL(url).pathname);
  });
  expect(cached.sort()).toEqual(["/offline.css", "/offline.html"]);
});
