import { expect, test } from "vitest";

import { mergeText, mergeValues } from "./merge";

test.each([
  ["edits in different places", "a\nb\nc", "A\nb\nc", "a\nb\nC", "A\nb\nC"],
  ["an edit and an append", "a\n\nb", "a\n\nB", "a\n\nb\n\nc", "a\n\nB\n\nc"],
  ["one line rewritten twice", "a\nb\nc", "a\nmine\nc", "a\ntheirs\nc", "a\ntheirs\nmine\nc"],
  ["the same edit twice", "a\nb", "a\nB", "a\nB", "a\nB"],
  ["a deletion and an edit of the same line", "a\nb\nc", "a\nc", "a\nB\nc", "a\nB\nc"],
  ["two texts from none", "", "mine", "theirs", "theirs\nmine"],
])("merging keeps both sides of %s", (_, base, mine, theirs, merged) => {
  expect(mergeText(base, mine, theirs)).toBe(merged);
});

test("merging keeps each side's fields, and both sides' changes to the tags", () => {
  const base = { title: "Old", body: "", tags: ["a", "b"], status: "todo" };
  const merged = mergeValues(
    base,
    { ...base, title: "New", tags: ["b", "c"] },
    { ...base, status: "done", tags: ["a", "b", "d"] },
  );
  expect(merged).toEqual({ title: "New", body: "", tags: ["b", "d", "c"], status: "done" });
});
