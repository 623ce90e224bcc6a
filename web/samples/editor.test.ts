import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { getSchema } from "@tiptap/core";
import { EditorState, TextSelection } from "@tiptap/pm/state";
import { expect, test } from "vitest";

import { documentExtensions } from "../src/editor/document/schema";
import { essence, openDocument, SourceDocument } from "../src/editor/document/SourceDocument";
import { render } from "../src/markdown/render";

const DATA = process.env.DATA ?? "";
const TYPED = "Qzx";
const schema = getSchema(documentExtensions);

function obsidianNotes() {
  const folder = mkdtempSync(join(tmpdir(), "vault-"));
  execFileSync("tar", ["xzf", join(DATA, "formats.tar.gz"), "-C", folder, "formats/obsidian"]);
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".md"));
  const notes = names.map((id) => ({ id, body: readFileSync(join(folder, id), "utf8") }));
  rmSync(folder, { recursive: true });
  return notes;
}

function tilNotes() {
  const lines = readFileSync(join(DATA, "til-simonw/docs.jsonl"), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

const meaning = (markdown) => essence(render(markdown, { resolve: (href) => ({ href }) }));

/** A place inside a word of each paragraph, heading, cell and code block. */
function placesToType(document) {
  const places = new Map();
  document.descendants((node, at, parent) => {
    const word = /(?<=^|\s)[a-z]{3,}(?=\s|$)/i.exec(node.text ?? "");
    if (word && !places.has(parent) && parent.type.name !== "verbatim") places.set(parent, at + word.index + 1);
  });
  return [...places.values()];
}

test.each([
  ["Obsidian", obsidianNotes],
  ["til-simonw", tilNotes],
])("the editor keeps its promise on the %s notes", { timeout: 600_000 }, (name, read) => {
  const notes = read().map(({ id, body }) => ({ id, body: body.replaceAll("\r\n", "\n") }));
  const counts = { rich: 0, edits: 0, exact: 0 };
  for (const { id, body } of notes) {
    const source = openDocument(body);
    if (typeof source === "string") {
      console.log(`${id} opens as source: ${source}`);
      continue;
    }
    const state = EditorState.create({ doc: schema.nodeFromJSON(source.content) });
    state.doc.check();
    expect(source.write(state.doc), id).toBe(body);
    counts.rich++;
    for (const place of placesToType(state.doc)) {
      const saved = source.write(state.tr.insertText(TYPED, place).doc);
      expect(saved, id).toContain(TYPED);
      counts.edits++;
      const untyped = saved.replace(TYPED, "");
      if (untyped === body) {
        counts.exact++;
        continue;
      }
      // The edited block is spelled differently. It must mean the same, and all other blocks must be as they were.
      expect.soft(meaning(untyped), id).toBe(meaning(body));
      const block = state.doc.resolve(place);
      const before = source.write(state.doc.cut(0, block.before(1))).trimEnd();
      const after = source.write(state.doc.cut(block.after(1)));
      expect.soft([saved.startsWith(before), saved.endsWith(after)], id).toEqual([true, true]);
    }
  }
  console.log(
    `${name}: ${counts.rich} of ${notes.length} notes open in the rich editor and save unchanged. ` +
      `Of ${counts.edits} edits, ${counts.exact} changed nothing but the typed letters.`,
  );
  expect(counts.rich / notes.length).toBeGreaterThan(0.95);
});

test("no text is lost or added by cutting, splitting and emphasizing at arbitrary places", { timeout: 600_000 }, () => {
  const letters = (document) => document.textContent.replace(/<\/?(b|i|s|br)>|\s/g, "");
  let seed = 1;
  const below = (limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
  const edits = {
    cut: (tr) => tr.deleteSelection(),
    split: (tr) => tr.split(tr.selection.from),
    bold: (tr) => tr.addMark(tr.selection.from, tr.selection.to, schema.mark("bold")),
    signs: (tr) =>
      tr.insertText(["*", "`", "# ", "[a]", "\\", "|", "_", "- ", "~~", "&amp;"][below(10)], tr.selection.from),
  };
  for (const { id, body } of [...obsidianNotes(), ...tilNotes()]) {
    const source = openDocument(body);
    if (typeof source === "string") continue;
    const state = EditorState.create({ doc: schema.nodeFromJSON(source.content) });
    for (const [name, edit] of Object.entries(edits)) {
      const from = below(state.doc.content.size);
      const ends = [from, Math.min(from + below(200), state.doc.content.size)].map((at) => state.doc.resolve(at));
      const tr = state.tr.setSelection(TextSelection.between(...ends));
      // What is typed into a verbatim block is Markdown, and is meant to be read as such.
      const { $from, $to } = tr.selection;
      if (!$from.parent.isTextblock || [$from, $to].some(({ parent }) => parent.type.name === "verbatim")) continue;
      const reopened = new SourceDocument(source.write(edit(tr).doc));
      expect.soft(letters(schema.nodeFromJSON(reopened.content)), `${name} in ${id}`).toBe(letters(tr.doc));
    }
  }
});
