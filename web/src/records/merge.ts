import { diffArrays } from "diff";

import type { Values } from "./drafts";

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

export function changedFields(base: Values, values: Values): Partial<Values> {
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => !same(value, base[name])));
}

/** Both sides' changes. Where both set a field that cannot hold two values, mine stands. */
export function mergeValues(base: Values, mine: Values, theirs: Values): Values {
  const dropped = base.tags.filter((tag) => !mine.tags.includes(tag) || !theirs.tags.includes(tag));
  const tags = [...new Set([...theirs.tags, ...mine.tags])].filter((tag) => !dropped.includes(tag));
  return { ...theirs, ...changedFields(base, mine), tags, body: mergeText(base.body, mine.body, theirs.body) };
}

/** Which lines of `base` one side kept, and what it put before each of them and at the end. */
function edits(base: string[], side: string[]) {
  const kept = base.map(() => false);
  const added: string[][] = [...base.map(() => []), []];
  const rewritten = [{ value: side, added: true, removed: false }];
  let at = 0;
  for (const part of diffArrays(base, side, { timeout: 2000 }) ?? rewritten) {
    if (part.added) added[at] = part.value;
    else kept.fill(!part.removed, at, (at += part.value.length));
  }
  return { kept, added };
}

/** A three-way merge by lines. Where both sides wrote in one place, both stay. */
export function mergeText(base: string, mine: string, theirs: string): string {
  const lines = base.split("\n");
  const [my, their] = [edits(lines, mine.split("\n")), edits(lines, theirs.split("\n"))];
  return my.added
    .flatMap((myLines, at) => {
      const theirLines = their.added[at] ?? [];
      const shared = my.kept[at] && their.kept[at] ? lines.slice(at, at + 1) : [];
      if (same(myLines, theirLines)) return [...myLines, ...shared];
      // A rewriting of the line above comes before what was only added after it.
      const mineFirst = their.kept[at - 1] && !my.kept[at - 1];
      return [...(mineFirst ? [myLines, theirLines] : [theirLines, myLines]).flat(), ...shared];
    })
    .join("\n");
}
