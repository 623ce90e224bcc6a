import { getSchema } from "@tiptap/core";
import { EditorState, type Transaction } from "@tiptap/pm/state";
import { describe, expect, test } from "vitest";

import { documentExtensions } from "./schema";
import { openDocument } from "./SourceDocument";

const schema = getSchema(documentExtensions);

function edited(markdown: string, edit: (tr: Transaction, after: (text: string) => number) => unknown) {
  const source = openDocument(markdown);
  if (typeof source === "string") throw new Error(source);
  const { tr } = EditorState.create({ doc: schema.nodeFromJSON(source.content) });
  tr.doc.check();
  edit(tr, (text) => {
    let found = -1;
    tr.doc.descendants((node, at) => {
      if (found < 0 && node.text?.includes(text)) found = at + node.text.indexOf(text) + text.length;
    });
    return found;
  });
  return source.write(tr.doc);
}

const typed = (markdown: string, place: string, text: string) =>
  edited(markdown, (tr, after) => tr.insertText(text, after(place)));

const FRAGILE = [
  "````md\n```js\nlet a\n```\n````",
  "1. step\n\n   ```sh\n   ls\n   ```\n1. again",
  "A claim.[^1]\n\n[^1]: Its source.\n\n    And more.",
  "<!-- a comment\n\nin two parts -->",
  "<details>\n<summary>More</summary>\n\nHidden\n\n</details>",
  "a|b\n:-|-:\n`x\\|y`|[[Note\\|text]]",
  "A List<String>, a < b & snake_case, _this_ and \\*that\\* &amp; &lt;b&gt;.",
  "> [!NOTE]\n> Careful\nlazy line",
  "* one\n    * two\n\n\n* [X] three",
  "[a link][ref]\n\n[ref]: https://example.com 'Title'",
  "Setext\n======\n\n\n\n    indented code",
  "$$\na_1 * b_2 \\\\ c\n$$",
  "line  \nbreak\\\nand trailing space ",
];

describe.each(FRAGILE)("%j", (fragile) => {
  test("opens and saves unchanged", () => {
    expect(edited(fragile, () => {})).toBe(fragile);
  });

  test("is untouched by edits around it", () => {
    const markdown = `---\ntags: [a]\n---\n\nBefore\n\n${fragile}\n\nAfter\n`;
    expect(typed(markdown, "Before", " it")).toBe(markdown.replace("Before", "Before it"));
    expect(typed(markdown, "After", " it")).toBe(markdown.replace("After", "After it"));
  });
});

test.each([
  "Here a List<String>, a < b & snake_case, \\*stars\\*, &lt;b&gt;, [[A_b_|c]] and a note.[^1] <!-- *why* -->",
  "Here **bold *and italic*** with [`code`](https://example.com/a_b) and https://example.com/_x_",
  "# Here\nText right below",
  "> [!NOTE]\n> Here",
  "* Here\n* _two_ [a][ref]\n  * [x] three\n\n[ref]: /there",
  "3) Here\n\n   ```sh\n   ls\n   ```\n\n4) again",
  "````md title=a\n```\nHere\n```\n````",
  "| a | b |\n| :-- | --: |\n| Here | `x\\|y` |",
])("typing inside %j changes nothing else", (markdown) => {
  expect(typed(markdown, "Here", " too")).toBe(markdown.replace("Here", "Here too"));
});

test("typed text that would be read as syntax is escaped, and links beside it are not", () => {
  expect(typed("See [[A]][^1]: 2", "2", "*3*4")).toBe("See [[A]][^1]: 2\\*3\\*4");
  expect(edited("a\n\nb", (tr) => tr.insertText("```", 1))).toBe("\\`\\`\\`a\n\nb");
  expect(edited("a\n\nb", (tr) => tr.insertText("1. ", 1))).toBe("1\\. a\n\nb");
});

test("emphasis holds wherever it ends", () => {
  const bold = (markdown: string, end: number) => edited(markdown, (tr) => tr.addMark(1, 1 + end, schema.mark("bold")));
  expect(bold("two words", 4)).toBe("**two** words");
  expect(bold("注意。次", 3)).toBe("<b>注意。</b>次");
});

test("a fence grows when a fence is typed into it", () => {
  expect(typed("```\na\n```", "a", "\n```")).toBe("````\na\n```\n````");
});

test("blocks that become neighbours do not swallow each other", () => {
  const paragraph = schema.node("paragraph", null, schema.text("new"));
  expect(edited("```\nopen", (tr) => tr.insert(tr.doc.content.size, paragraph))).toBe("```\nopen\n```\n\nnew");
  const removed = edited("- a\n\nb\n\n    code", (tr, after) => tr.delete(after("b") - 2, after("b") + 1));
  expect(removed).toBe("- a\n\n```\ncode\n```");
});

test.each([
  ["| a |\n|---|\n| b | dropped |", "table at line 1"],
  ["Text\n\n> [ref]: /defined-in-a-quote\n> more", "quote at line 3"],
  ["a\r\nb\n", "line endings"],
  ["word ".repeat(50_000), "longer than"],
])("what cannot survive is refused with the reason (%#)", (markdown, reason) => {
  expect(openDocument(markdown)).toContain(reason);
});
