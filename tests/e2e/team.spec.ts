import type { Page } from "@playwright/test";

import { checkAccessibility, expect, screenshots, signIn, test as base } from "./support/fixtures";
import { startServer } from "./support/server";

const test = base.extend({
  server: [
    async ({}, use) => {
      const server = await startServer("--team");
      await use(server);
      await server.stop();
    },
    { scope: "worker", timeout: 300_000 },
  ],
});
test.use({ admin: true });

const signedInAs = async (page: Page) => (await (await page.request.get("/api/auth/me")).json()).email;

test("an invite and a password reset arrive by mail", async ({ page, server }) => {
  await page.goto("/settings/users");
  await page.getByLabel("Address to invite").fill("new@example.com");
  await page.getByRole("button", { name: "Invite", exact: true }).click();
  await expect(page.getByRole("region", { name: "Open invites" })).toContainText("new@example.com");
  await screenshots(page, "users");

  await page.context().clearCookies();
  await page.goto(await server.linkFor("new@example.com"));
  await page.getByLabel("Password", { exact: true }).fill("first password");
  await page.getByRole("button", { name: "Create account" }).click();
  await page.getByRole("button", { name: /^Account/ }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();

  await page.getByRole("link", { name: "Forgot your password?" }).click();
  await expect(page.getByRole("heading", { name: "Reset your password" })).toBeVisible();
  await page.getByLabel("Email").fill("new@example.com");
  await page.getByRole("button", { name: "Send a link" }).click();
  await page.goto(await server.linkFor("new@example.com"));
  await page.getByLabel("Password", { exact: true }).fill("second password");
  await page.getByRole("button", { name: "Set password" }).click();
  await expect(page.getByRole("button", { name: /^Account/ })).toBeVisible();
  expect(await signedInAs(page)).toBe("new@example.com");
});

test("single sign-on links only verified addresses, then goes by subject", async ({ page, api, server }) => {
  // The provider's own page asks a CDN for its styles.
  await page.route(
    (url) => url.hostname !== "127.0.0.1",
    (route) => route.fulfill({ contentType: "text/css" }),
  );
  await page.route("**/favicon.ico", (route) => route.fulfill());
  const signInAs = async (subject: string, claims: object) => {
    await page.request.put(`${server.issuer}/users/${subject}`, { data: claims });
    await page.context().clearCookies();
    await page.goto("/");
    await page.getByRole("link", { name: "Continue with Company ID" }).click();
    await expect(page).toHaveURL(/code_challenge_method=S256/);
    await page.locator("input[name=sub]").first().fill(subject);
    await page.keyboard.press("Enter");
    await page.waitForURL((url) => url.origin === server.url && url.pathname === "/");
  };

  await signInAs("impostor", { email: api.user.email, email_verified: false });
  await expect(page.getByRole("alert")).toContainText("has not confirmed it");
  await screenshots(page, "sign-in-sso");
  await signInAs("stranger", { email: "stranger@example.com", email_verified: true });
  await expect(page.getByRole("alert")).toContainText("registration is closed");

  await signInAs("owner", { email: api.user.email, email_verified: true });
  expect(await signedInAs(page)).toBe(api.user.email);
  await signInAs("owner", { email: "renamed@example.com", email_verified: false });
  expect(await signedInAs(page)).toBe(api.user.email);

  await page.request.patch("/api/settings/registration", { data: { is_open: true } });
  await signInAs("stranger", { email: "stranger@example.com", email_verified: true });
  expect(await signedInAs(page)).toBe("stranger@example.com");
  await page.context().clearCookies();
  await page.goto("/api/auth/oidc/callback?code=stolen&state=guessed");
  await expect(page.getByRole("alert")).toContainText("another browser");
});

test("a share reaches the bell, and goes when it is revoked", async ({ page, api, newUser }) => {
  const colleague = await newUser("Colleague");
  const project = await api.post("/api/projects", { title: "Checkout" });
  await page.goto(`/projects/${project.id}`);
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByPlaceholder("Email address or group").fill(colleague.user.email ?? "");
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await page.getByLabel("Role of Colleague").selectOption("editor");
  await expect.poll(async () => (await colleague.get(`/api/projects/${project.id}`)).role).toBe("editor");
  await checkAccessibility(page);
  await screenshots(page, "share");

  await signIn(page, colleague);
  await page.goto("/shared");
  await page.getByRole("button", { name: "Notifications, 1 new" }).click();
  await expect(page.getByRole("dialog")).toContainText("Tester shared a project with you");
  await screenshots(page, "shared");
  const [share] = (await api.get(`/api/records/${project.id}/shares`)).items;
  await api.delete(`/api/records/${project.id}/shares/${share.id}`);
  await page.reload();
  await expect(page.getByText("Nothing is shared with you")).toBeVisible();
});

test("the settings of a team open and save", async ({ page, api }) => {
  await page.goto("/settings/profile");
  await page.getByLabel("How you like Claude to answer").fill("Briefly");
  await page.getByRole("button", { name: "Save" }).click();
  await expect.poll(async () => (await api.get("/api/settings/profile")).answer_style).toBe("Briefly");

  await page.goto("/settings/groups");
  await page.getByRole("button", { name: "New group" }).click();
  await page.getByLabel("Name").fill("Platform");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("cell", { name: "Platform" })).toBeVisible();

  const shows = {
    account: "This one",
    notifications: "Mail me",
    integrations: "SearXNG address",
    config: "pgvector",
    logs: "create_group",
  };
  for (const [tab, text] of Object.entries(shows)) {
    await page.goto(`/settings/${tab}`);
    await expect(page.getByText(text).first()).toBeVisible();
    await checkAccessibility(page);
    await screenshots(page, `settings-${tab}`);
  }
});
