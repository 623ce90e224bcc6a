import type { JSONContent } from "@tiptap/core";
import type { Env, Token } from "markdown-it";

import { createParser } from "@/markdown/syntax";

/** Footnotes stay where and as they were written, and so do escapes. */
export const parser = createParser().disable(["footnote_ref", "footnote_inline", "footnote_tail", "text_join"]);

/** A document's link definitions, which any of its blocks may use. */
export type References = Env["references"];

export function tokenize(markdown: string, references: References) {
  return parser.parse(markdown, { references: Object.create(references ?? null) });
}

export interface Branch {
  token: Token;
  children: Branch[];
}

/** The parser's flat run of opening and closing tokens, as trees. */
export function nest(tokens: Token[]): Branch[] {
  const open: Branch[][] = [[]];
  for (const token of tokens) {
    const branch = { token, children: [] };
    if (token.nesting === -1) open.pop();
    else open.at(-1)?.push(branch);
    if (token.nesting === 1) open.push(branch.children);
  }
  return open[0] ?? [];
}

const text = (value: string, marks?: JSONContent["marks"]) => (value ? [{ type: "text", text: value, marks }] : []);

export const verbatim = (source: string): JSONContent => ({ type: "verbatim", content: text(source) });

const MARKS: Record<string, string> = { strong_open: "bold", em_open: "italic", s_open: "strike" };

/** Wikilinks, bare addresses and inline HTML are plain text to the editor. */
export function readInline(tokens: Token[]): JSONContent[] {
  const read = ({ token, children }: Branch, marks: NonNullable<JSONContent["marks"]>): JSONContent[] => {
    const within = (type?: string, attrs?: Record<string, unknown>) => {
      const others = marks.filter((mark) => mark.type !== type);
      return children.flatMap((child) => read(child, type ? [...others, { type, attrs }] : marks));
    };
    const { content, markup } = token;
    const title = token.attrGet("title");
    switch (token.type) {
      case "link_open":
        return markup === "linkify" ? within() : within("link", { href: token.attrGet("href"), title });
      case "code_inline":
        return text(content, [...marks, { type: "code" }]);
      case "text_special":
        return text(content, [...marks, { type: "escaped", attrs: { character: content, markup } }]);
      case "softbreak":
      case "hardbreak":
        return [{ type: "hardBreak", attrs: { markup: token.type === "hardbreak" ? "  " : null }, marks }];
      case "image":
        return [{ type: "image", attrs: { src: token.attrGet("src"), alt: content, title }, marks }];
      default:
        return token.nesting ? within(MARKS[token.type]) : text(content, marks);
    }
  };
  return nest(tokens).flatMap((branch) => read(branch, []));
}

const EMPTY = { type: "paragraph" };

/** Nothing, for what has no place in the editor's document. */
export function readBlock({ token, children }: Branch): JSONContent[] {
  const blocks = () => children.flatMap(readBlock);
  const textBlock = (type: string, attrs = {}): JSONContent => {
    const inline = children[0]?.token;
    return { type, attrs: { ...attrs, source: inline?.content }, content: readInline(inline?.children ?? []) };
  };
  const { markup } = token;
  const code = token.content.replace(/\n$/, "");
  switch (token.type) {
    case "paragraph_open":
      return [textBlock("paragraph")];
    case "heading_open":
      return [textBlock("heading", { level: Number(token.tag[1]) })];
    case "blockquote_open":
      return [{ type: "blockquote", content: children.length ? blocks() : [EMPTY] }];
    case "bullet_list_open":
    case "ordered_list_open": {
      const parts = children.flatMap((item) => item.children);
      const tight = parts.every(({ token }) => token.type !== "paragraph_open" || token.hidden);
      const attrs = { markup, tight, start: Number(token.attrGet("start") ?? 1) };
      return [{ type: token.tag === "ol" ? "orderedList" : "bulletList", attrs, content: blocks() }];
    }
    case "list_item_open": {
      const content = blocks();
      if (content[0]?.type !== "paragraph") content.unshift(EMPTY);
      return [{ type: "listItem", attrs: { checked: token.meta?.checked ?? null }, content }];
    }
    case "fence":
    case "code_block": {
      const [, language, details] = /^(\S*)(.*)/.exec(token.info.trim()) ?? [];
      return [{ type: "codeBlock", attrs: { language: language || null, details, markup }, content: text(code) }];
    }
    case "hr":
      return [{ type: "horizontalRule" }];
    case "table_open":
      return [{ type: "table", content: children.flatMap((part) => part.children.flatMap(readBlock)) }];
    case "tr_open":
      return [{ type: "tableRow", content: blocks() }];
    case "th_open":
    case "td_open": {
      const attrs = { align: String(token.attrGet("style")).split(":")[1] ?? null };
      return [{ type: token.tag === "th" ? "tableHeader" : "tableCell", attrs, content: [textBlock("paragraph")] }];
    }
    case "html_block":
    case "front_matter":
      return [verbatim(code)];
    default:
      return [];
  }
}
