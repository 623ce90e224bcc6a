import { checkAccessibility, expect, screenshots, test } from "./support/fixtures";

test.use({ signedIn: false });

test("signing in leads to the page that was asked for, and signing out leaves it", async ({ page, api }) => {
  const note = await api.post("/api/notes", { title: "Rotate the signing key" });
  await page.goto(`/notes/${note.id}`);
  await page.getByLabel("Email").fill(api.user.email);
  await page.getByLabel("Password", { exact: true }).fill("not the password");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("is wrong");
  await checkAccessibility(page);
  await screenshots(page, "sign-in");

  await page.getByLabel("Password", { exact: true }).fill(api.user.password);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: note.title })).toBeVisible();
  await checkAccessibility(page);

  await page.getByRole("button", { name: "Account" }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page.getByRole("heading", { name: "Sign in to Scribe" })).toBeVisible();
  expect((await page.request.get(`/api/notes/${note.id}`)).status()).toBe(401);
});
