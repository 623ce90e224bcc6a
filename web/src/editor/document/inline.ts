import { Fragment, type Mark, type Node } from "@tiptap/pm/model";

import { WIKILINK } from "@/markdown/syntax";

import { nest, parser, readInline, tokenize, type References } from "./reading";

const DELIMITERS: Record<string, string> = { bold: "**", italic: "*", strike: "~~" };
// Wikilinks, footnotes, callouts, HTML and addresses are text here, and mean what they say.
const KEPT_OR_SYNTAX = new RegExp(
  String.raw`(${WIKILINK.source}|\[[\^!][^\s\]]+\]|<!--.*?-->|https?://\S+)|[\\\x60*~[\]]|&(?=#?\w+;)|(?<![\p{L}\d])_|_(?![\p{L}\d])`,
  "gu",
);
const BLOCK_START = /^([ \t]*\d+)([.)])|^([ \t]*)([-+#>=|:]|<(?![bis]>)|\[(?=\^\S+\]:))/gm;

interface Spelling {
  escape: (text: string) => string;
  emphasize: (mark: string, words: string) => string;
}

const PLAIN: Spelling = {
  escape: (text) => text,
  emphasize: (mark, words) => DELIMITERS[mark] + words + DELIMITERS[mark],
};
const ESCAPED: Spelling = {
  ...PLAIN,
  escape: (text) => text.replace(KEPT_OR_SYNTAX, (sign, kept) => kept ?? `\\${sign}`),
};
// Markdown has no way to end emphasis between punctuation and a letter. The tags are b, i and s.
const TAGGED: Spelling = { ...ESCAPED, emphasize: ([tag], words) => `<${tag}>${words}</${tag}>` };

/** A paragraph's or a heading's text: as it was written if it is unchanged, or else as plainly as it can be. */
export function writeInline(block: Node, references: References, oneLine = false): string {
  const spelled = (spelling: Spelling) => {
    const markdown = spans([...block.children], spelling)
      .replace(/^[ \t]+/gm, "")
      .replace(/^\n+|[ \t\n]+$/g, "");
    if (spelling === PLAIN) return markdown;
    return oneLine ? markdown.replace(/ (#+)$/, " \\$1") : markdown.replace(BLOCK_START, "$1$3\\$2$4");
  };
  const isFaithful = (markdown: string) =>
    readsAs(oneLine ? `# ${markdown.replaceAll("\n", " ")}` : markdown, block.textContent, references);
  const plain = isUnchanged(block, references) ? block.attrs.source : spelled(PLAIN);
  if (isFaithful(plain)) return plain;
  const escaped = spelled(ESCAPED);
  return isFaithful(escaped) ? escaped : spelled(TAGGED);
}

function isUnchanged({ attrs, content, type }: Node, references: References) {
  if (!attrs.source) return false;
  const tokens = parser.parseInline(attrs.source, { references })[0]?.children ?? [];
  return Fragment.fromArray(readInline(tokens).map((node) => type.schema.nodeFromJSON(node))).eq(content);
}

/** None of the text would be taken for syntax. */
function readsAs(markdown: string, text: string, references: References) {
  const blocks = nest(tokenize(markdown, references)).map(({ children }) => children[0]?.token.children);
  const read = blocks.flatMap((tokens) => readInline(tokens ?? [])).map((node) => node.text ?? "");
  return blocks.every(Boolean) && read.join("").replace(/\s/g, "") === text.replace(/\s/g, "");
}

/** Of the marks that begin at a node, the one that runs longest goes outermost. */
function spans(nodes: Node[], spelling: Spelling): string {
  let markdown = "";
  for (let at = 0; at < nodes.length;) {
    const node = nodes[at] as Node;
    const runs = node.marks
      .filter(({ type }) => type.name === "link" || type.name in DELIMITERS)
      .map((mark) => {
        let end = at;
        while (mark.isInSet(nodes[end]?.marks ?? [])) end++;
        return { mark, end };
      });
    const run = runs.sort((a, b) => b.end - a.end)[0];
    if (run) {
      const inner = nodes.slice(at, run.end).map((node) => node.mark(run.mark.removeFromSet(node.marks)));
      markdown += marked(run.mark, inner, spelling);
    } else markdown += leaf(node, spelling);
    at = run?.end ?? at + 1;
  }
  return markdown;
}

function marked(mark: Mark, nodes: Node[], spelling: Spelling) {
  const inner = spans(nodes, spelling);
  // A delimiter does not count beside a space.
  if (mark.type.name !== "link")
    return inner.replace(/\S(.*\S)?/s, (words) => spelling.emphasize(mark.type.name, words));
  const { href, title } = mark.attrs;
  const showsAddress = nodes.length === 1 && nodes[0]?.text === href && !nodes[0]?.marks.length;
  return showsAddress && !title && /^https?:[^\s<>]+$/.test(href)
    ? `<${href}>`
    : `[${inner}]${destination(href, title)}`;
}

function destination(address: string, title: string | null) {
  const quoted = title ? ` "${title.replace(/["\\]/g, "\\$&")}"` : "";
  return `(${/[\s()]/.test(address) ? `<${address}>` : address}${quoted})`;
}

function leaf(node: Node, { escape }: Spelling) {
  const { text = "", attrs } = node;
  if (node.type.name === "hardBreak") return `${attrs.markup ?? ""}\n`;
  if (node.type.name === "image") return `![${attrs.alt ?? ""}]${destination(attrs.src, attrs.title)}`;
  const marks = Object.fromEntries(node.marks.map((mark) => [mark.type.name, mark.attrs]));
  if (marks.code) {
    const ticks = "`".repeat(longestRun(text, /`+/g) + 1);
    const padding = /^`|`$|^ .*\S.* $/.test(text) ? " " : "";
    return ticks + padding + text + padding + ticks;
  }
  return marks.escaped ? text.split(marks.escaped.character).map(escape).join(marks.escaped.markup) : escape(text);
}

export function longestRun(text: string, runs: RegExp) {
  return (text.match(runs) ?? []).reduce((longest, run) => Math.max(longest, run.trim().length), 0);
}
