import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";

import { startServer, type Api, type Server } from "./server";

export { expect };

interface Fixtures {
  /** The user that `page` is signed in as. */
  api: Api;
  newUser: Server["newUser"];
  /** `test.use({ signedIn: false })` starts signed out. */
  signedIn: boolean;
  /** `test.use({ admin: true })` makes the user an admin. */
  admin: boolean;
}

// Chromium logs every refusal, such as a wrong password or a conflict, which the app then handles.
const HANDLED_REFUSAL = /Failed to load resource: .* status of 4\d\d/;

export const test = base.extend<Fixtures, { server: Server }>({
  server: [
    async ({}, use) => {
      const server = await startServer();
      await use(server);
      await server.stop();
    },
    { scope: "worker", timeout: 300_000 },
  ],
  signedIn: [true, { option: true }],
  admin: [false, { option: true }],
  baseURL: ({ server }, use) => use(server.url),
  newUser: ({ server }, use) => use(server.newUser),
  api: async ({ server, admin }, use) => use(await server.newUser("Tester", { admin })),
  page: async ({ page, api, signedIn }, use, testInfo) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(String(error.stack)));
    page.on("console", (message) => {
      const handled = HANDLED_REFUSAL.test(message.text()) && message.location().url.includes("/api/");
      if (message.type() === "error" && !handled) errors.push(message.text());
    });
    if (signedIn) await signIn(page, api);
    await use(page);
    expect(errors, "console errors").toEqual([]);
    if (testInfo.status === "passed" && page.url().startsWith("http")) await checkAccessibility(page);
  },
});

/** Without the form. It replaces whoever was signed in. */
export async function signIn(page: Page, { user: { email, password } }: Api) {
  await expect(await page.request.post("/api/auth/login", { data: { email, password } })).toBeOK();
}

export async function checkAccessibility(page: Page) {
  // A colour in mid-transition would be misjudged.
  await page.waitForFunction(() =>
    document.getAnimations().every((animation) => animation.effect?.getTiming().iterations === Infinity),
  );
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"], preload: false })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const findings = serious.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  expect(findings, "serious axe findings").toEqual([]);
}

/** Light, dark and phone pictures, in the folder that SCREENSHOTS names. Without it, nothing. */
export async function screenshots(page: Page, name: string) {
  const folder = process.env.SCREENSHOTS;
  if (!folder) return;
  const desktop = page.viewportSize() ?? { width: 1280, height: 800 };
  for (const look of ["dark", "phone", "light"]) {
    await page.emulateMedia({ colorScheme: look === "dark" ? "dark" : "light" });
    await page.setViewportSize(look === "phone" ? { width: 375, height: 740 } : desktop);
    await page.waitForTimeout(300);
    await page.screenshot({ path: `${folder}/${name}-${look}.png` });
  }
}
