import { expect, test } from "vitest";

import { render } from "./render";

function drawn(markdown: string) {
  const template = document.createElement("template");
  template.innerHTML = render(markdown, { resolve: (target) => ({ href: `/to/${target}` }) });
  return template.content;
}

test.each([
  "<script>alert(1)</script>",
  "<img src=x onerror=alert(1)>",
  'text <b onclick="alert(1)">bold</b>',
  "<details open ontoggle=alert(1)>",
  "<!-- --><script>alert(1)</script> -->",
  "[a](javascript:alert(1))",
  "[a](JaVaScRiPt&colon;alert(1))",
  "[a](java&#9;script:alert(1))",
  "<javascript:alert(1)>",
  "[a](data:text/html,x)",
  "[a](data:image/png;base64,AA)",
  '[[a" onclick="alert(1)|<img src=x>]]',
  '![" onerror="alert(1)](https://example.com/a.png)',
  '```"><script>\n<script>\n```',
  "---\n<script>\n---",
])("nothing in %s runs or loads", (markdown) => {
  for (const element of drawn(markdown).querySelectorAll("*")) {
    expect(["SCRIPT", "IMG"]).not.toContain(element.tagName);
    expect(element.getAttributeNames().filter((name) => name.startsWith("on"))).toEqual([]);
    expect(element.getAttribute("href") ?? "/").toMatch(/^\//);
  }
});

test("what only looks like HTML stays visible", () => {
  expect(drawn("A List<String> if a < b <!-- why -->").textContent).toContain("A List<String> if a < b <!-- why -->");
});

test("wikilinks are links, except in code", () => {
  const links = drawn(
    "[[One|first]] `[[Two]]`\n\n```\n[[Three]]\n```\n\n| a |\n|-|\n| [[Four\\|x]] |",
  ).querySelectorAll("a");
  expect([...links].map((link) => [link.getAttribute("href"), link.textContent])).toEqual([
    ["/to/One", "first"],
    ["/to/Four", "x"],
  ]);
});

test("a wrapped sentence flows, and other lines keep their breaks", () => {
  const long = "The mail job opens a session for each order and never";
  const breaks = (text: string) => drawn(text).querySelectorAll("br").length;
  expect([`${long}\ncloses it.`, "Host: a\nPort: 1", `${long} ends.\nFix: close it`].map(breaks)).toEqual([0, 1, 1]);
});

test("a link to another file looks for its record", () => {
  const links = drawn("[a](../shop/hours.md#top) [b](https://example.com/hours.md)").querySelectorAll("a");
  expect([...links].map((link) => link.getAttribute("href"))).toEqual([
    "/knowledge?q=hours",
    "https://example.com/hours.md",
  ]);
});
