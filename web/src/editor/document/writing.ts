import type { Node } from "@tiptap/pm/model";

import { longestRun, writeInline } from "./inline";
import { tokenize, type References } from "./reading";

const ALIGNMENTS: Record<string, string> = { left: ":--", center: ":-:", right: "--:" };

/** One block as Markdown. An empty paragraph is nothing. */
export function writeBlock(node: Node, references: References): string {
  switch (node.type.name) {
    case "paragraph":
      return writeInline(node, references);
    case "heading":
      return `${"#".repeat(node.attrs.level)} ${writeInline(node, references, true).replace(/ *\n */g, " ")}`;
    case "blockquote":
      return prefixed(writeChildren(node, references, false), "> ", "> ");
    case "bulletList":
    case "orderedList":
      return writeList(node, references);
    case "codeBlock":
      return writeFence(node);
    case "horizontalRule":
      return "***"; // dashes could begin front matter
    case "table":
      return writeTable(node, references);
    default:
      return node.textContent;
  }
}

/** With only `gap` between them, `second` still begins a block of its own. */
export function staysApart(first: string, gap: string, second: string) {
  const line = (first + gap).split("\n").length - 1;
  const tokens = tokenize(first + gap + second, {});
  return !tokens.some(({ map }) => map && map[0] < line && map[1] > line);
}

function writeChildren(parent: Node, references: References, tight: boolean) {
  const blocks = parent.children.map((child) => writeBlock(child, references)).filter(Boolean);
  const gap = (before: string, block: string) => (tight && staysApart(before, "\n", block) ? "\n" : "\n\n");
  return blocks.map((block, index) => (index ? gap(blocks[index - 1] as string, block) : "") + block).join("");
}

function prefixed(text: string, first: string, others: string) {
  const withPrefix = (prefix: string, line: string) => (line ? prefix + line : prefix.trimEnd());
  return text
    .split("\n")
    .map((line, index) => withPrefix(index ? others : first, line))
    .join("\n");
}

function writeList({ type, attrs, children }: Node, references: References) {
  // The markup is another sort's after a list has been converted.
  const marker = (index: number) =>
    type.name === "orderedList"
      ? `${attrs.start + index}${attrs.markup === ")" ? ")" : "."} `
      : `${["*", "+"].includes(attrs.markup) ? attrs.markup : "-"} `;
  const items = children.map((item, index) => {
    const box = item.attrs.checked === null ? "" : item.attrs.checked ? "[x] " : "[ ] ";
    return prefixed(
      writeChildren(item, references, attrs.tight),
      marker(index) + box,
      " ".repeat(marker(index).length),
    );
  });
  return items.join(attrs.tight ? "\n" : "\n\n");
}

function writeFence({ attrs, textContent: code }: Node) {
  const [sign, runs] = attrs.markup?.startsWith("~") ? ["~", /^ *~+/gm] : ["`", /^ *`+/gm];
  const fence = sign.repeat(Math.max(attrs.markup?.length ?? 0, 3, longestRun(code, runs) + 1));
  return `${fence}${attrs.language ?? ""}${attrs.details}\n${code && `${code}\n`}${fence}`;
}

function writeTable(table: Node, references: References) {
  const cellText = (cell: Node) => cell.children.map((line) => writeInline(line, references, true)).join("\n");
  const rows = table.children.map((row) =>
    row.children.flatMap((cell) => [
      cellText(cell).replaceAll("|", "\\|").replaceAll("\n", "<br>"),
      ...Array<string>(cell.attrs.colspan - 1).fill(""),
    ]),
  );
  const [head = [], ...body] = rows;
  const rule = head.map((_, index) => ALIGNMENTS[table.firstChild?.maybeChild(index)?.attrs.align] ?? "---");
  return [head, rule, ...body].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
