import { checkAccessibility, expect, screenshots, test } from "./support/fixtures";

const TOKENS = {
  blue: { $type: "color", $value: { colorSpace: "srgb", components: [0, 0.2, 0.8] } },
  color: {
    $type: "color",
    accent: { $value: "{blue}", $description: "Links and buttons", $extensions: { mode: { dark: "#93c5fd" } } },
    surface: { $value: "#ffffff", $extensions: { mode: { dark: "#111111" } } },
    text: { $value: "#000000", $extensions: { mode: { dark: "#eeeeee" } } },
  },
  space: { $type: "dimension", sm: { $value: "8px" }, md: { $value: { value: 1, unit: "rem" } } },
  body: { $type: "typography", $value: { fontFamily: ["Noto Serif", "serif"], fontSize: "18px", fontWeight: "bold" } },
  lift: { $type: "shadow", $value: { color: "{color.text}", offsetX: "0px", offsetY: "2px", blur: "4px" } },
  quick: { $type: "duration", $value: { value: 120, unit: "ms" } },
  lost: { $value: "{nowhere}" },
};
const FILE = { name: "house.tokens.json", text: JSON.stringify(TOKENS) };

test("a house style is imported, extended, previewed and checked", async ({ page, api }) => {
  const house = await api.post("/api/design-systems", { title: "House", body: "Calm, with one accent." });
  await page.goto(`/design-systems/${house.id}?tab=Import`);
  const upload = { name: FILE.name, mimeType: "application/json", buffer: Buffer.from(FILE.text) };
  await page.locator("input[type=file]").setInputFiles(upload);
  await expect(page.getByText("Tokens imported: 9")).toBeVisible();
  await expect(page.getByText("refers to --nowhere")).toBeVisible();

  const project = await api.post("/api/projects", { title: "Shop" });
  const snippet = { title: "Card", code: ".card { padding: 15px }", language: "css", when_to_use: "Cards" };
  await api.post("/api/snippets", { ...snippet, project_id: project.id });
  await page.goto(`/projects/${project.id}?tab=Design`);
  await page.getByRole("link", { name: "New design system" }).click();
  await page.getByLabel("Title").fill("Storefront");
  await page.getByRole("combobox", { name: "Extends" }).click();
  await page.getByRole("option", { name: "House" }).click();
  await page.getByRole("button", { name: "Save" }).click();

  await page.getByRole("button", { name: "Edit blue" }).click();
  await page.getByRole("textbox", { name: "Value" }).fill("#b91c1c");
  await page.getByLabel("Why it departs").fill("The shop's sign is red.");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("row", { name: "blue #0033cc #b91c1c The shop's sign is red." })).toBeVisible();
  await page.getByRole("button", { name: "Add a token" }).click();
  await page.getByRole("textbox", { name: "Name" }).fill("radius.card");
  await page.getByRole("textbox", { name: "Value" }).fill("{space.sm}");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("heading", { name: "Radius" })).toBeVisible();
  await expect(page.getByRole("listitem").filter({ hasText: "#000000 · #eeeeee" })).toContainText(
    /21.0:1 AAA.*From House/,
  );
  await expect(page.getByRole("region", { name: "Snippets that fail the check" })).toContainText("--space-md");
  await checkAccessibility(page);
  await screenshots(page, "design-system");

  await page.getByRole("tab", { name: "Preview" }).click();
  const links = page.getByText("Follow the parcel");
  await expect(links.first()).toHaveCSS("color", "rgb(185, 28, 28)");
  await expect(links.last()).toHaveCSS("color", "rgb(147, 197, 253)");
  await screenshots(page, "design-preview");
  await page.getByRole("tab", { name: "Check" }).click();
  await page.getByLabel("CSS, JSX or HTML").fill("#add {\n  color: #b91d1d;\n}");
  await page.getByRole("button", { name: "Check" }).click();
  await expect(page.getByText("Line 2: #b91d1d is a literal. Nearest: --color-accent")).toBeVisible();
});

test("Chromium computes the expected values from the stylesheet, in both modes", async ({ page, api }) => {
  const { id } = await api.tool("create_design_system", { title: "House" });
  await api.tool("import_design_tokens", { id, files: [FILE] });
  const sheet = await (await page.request.get(`/api/design-systems/${id}/stylesheet.css`)).text();
  const uses = "color: var(--color-accent); padding: var(--space-md); font: var(--body); box-shadow: var(--lift)";
  await page.setContent(
    `<style>${sheet} p { ${uses} }</style><p>a</p><p data-theme=dark>b</p><p data-theme=light>c</p>`,
  );
  const light = { color: "rgb(0, 51, 204)", "box-shadow": "rgb(0, 0, 0) 0px 2px 4px 0px" };
  const dark = { color: "rgb(147, 197, 253)", "box-shadow": "rgb(238, 238, 238) 0px 2px 4px 0px" };
  const always = { padding: "16px", font: '700 18px "Noto Serif", serif' };
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    for (const [text, mode] of Object.entries({ a: { light, dark }[colorScheme], b: dark, c: light })) {
      for (const [property, value] of Object.entries({ ...always, ...mode })) {
        await expect(page.getByText(text, { exact: true })).toHaveCSS(property, value);
      }
    }
  }
});
