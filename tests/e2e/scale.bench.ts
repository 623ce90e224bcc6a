import { expect, screenshots, test } from "./support/fixtures";

const NOTES = 10_000;
const SUBJECTS = "cache queue invoice session index backup deploy schema token webhook search upload".split(" ");
const FINDINGS = [
  "times out",
  "needs a lock",
  "is retried twice",
  "leaks memory",
  "must be ordered",
  "is idempotent",
  "drifts",
];

const subject = (n) => SUBJECTS[n % SUBJECTS.length];
const title = (n) => `The ${subject(n)} of service ${n} ${FINDINGS[n % FINDINGS.length]}`;

/** Milliseconds, by the page's own clock, from a key press until the page holds a text. */
async function timed(page, key, text) {
  const waiting = await page.evaluateHandle((text) => {
    let start;
    addEventListener("keydown", (event) => (start = event.timeStamp), { once: true, capture: true });
    const shown = new Promise((resolve) => {
      const look = () =>
        start && document.querySelector("main").textContent.includes(text)
          ? resolve(performance.now() - start)
          : requestAnimationFrame(look);
      look();
    });
    return { shown };
  }, text);
  await page.keyboard.press(key);
  return Math.round(await waiting.evaluate(({ shown }) => shown));
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

test("lists, search and the graph, with 10,000 notes", async ({ page, api }) => {
  test.setTimeout(1_800_000);
  for (let n = 0; n < NOTES; n++) {
    const body = `As in [[${title(Math.max(n - 12 * (1 + (n % 5)), 0))}]].`;
    await api.post("/api/notes", { title: title(n), body, tags: [`${subject(n)}/v${n % 7}`], force: true });
  }
  await expect.poll(async () => (await api.get("/api/status")).pending_embeddings, { timeout: 900_000 }).toBe(0);

  const [lists, searches, changes] = [[], [], []];
  for (let round = 1; round <= 7; round++) {
    await page.goto("/trash");
    await expect(page.getByText("The trash is empty")).toBeVisible();
    await page.keyboard.press("g");
    lists.push(await timed(page, "n", title(NOTES - 1)));
    await page.goto(`/knowledge?q=service ${round}2`);
    await expect(page.getByText("Best matches")).toBeVisible();
    await page.getByRole("searchbox").press("End");
    searches.push(await timed(page, "0", title(round * 100 + 20)));
    await page.goto("/notes");
    await expect(page.getByRole("listitem").first()).toBeVisible();
    const start = Date.now();
    await api.tool("create_note", { title: `Fresh ${round}`, force: true });
    await page.waitForFunction((text) => document.body.textContent.includes(text), `Fresh ${round}`);
    changes.push(Date.now() - start);
  }
  await screenshots(page, "notes-many");

  await page.keyboard.press("g");
  const graph = await timed(page, "g", "Showing the latest 2,000");
  const frames = await page.evaluate(async () => {
    let count = 0;
    for (const end = performance.now() + 3000; performance.now() < end; count++)
      await new Promise(requestAnimationFrame);
    return Math.round(count / 3);
  });
  console.log(`Notes list ${median(lists)} ms; search after a key press ${median(searches)} ms`);
  console.log(`Claude's change on screen after at most ${Math.max(...changes)} ms`);
  console.log(`Graph of 2,000 records opens in ${graph} ms, and settles at ${frames} frames a second`);
  await page.waitForTimeout(5000);
  await screenshots(page, "graph-many");
});
