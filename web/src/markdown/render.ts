import type { RendererRule, Token } from "markdown-it";

import { createParser, readWikilink } from "./syntax";

export interface RenderOptions {
  /** Where a wikilink leads. Without an answer, it is only text. */
  resolve: (target: string) => { href: string; title?: string | null; missing?: boolean } | undefined;
  /** Code as HTML, or nothing if the language is unknown. */
  highlight?: (code: string, language: string) => string | undefined;
  /** The remote images that the reader has asked for. */
  allowedImages?: string[];
}

// Comments are shown, since Claude reads them. Only these tags, and only without attributes, stay tags.
const COMMENT_OR_HARMLESS_TAG =
  /(<!--[\s\S]*?(?:-->|$)|<\/?(?:b|br|details|em|i|kbd|mark|s|strong|sub|summary|sup|u) ?\/?>)/i;

const FILE_LINK = /^(?!\/)(?:[^:#]*\/)?([^:#/]+)\.md(?:#.*)?$/;
const SHORTEST_WRAPPED_LINE = 50;

const parser = createParser();
const escape = parser.utils.escapeHtml;

function draw(type: string, html: (token: Token, options: RenderOptions) => string) {
  const rule: RendererRule = (tokens, index, _, env) => html(tokens[index] as Token, env?.options as RenderOptions);
  parser.renderer.rules[type] = rule;
}

function inertHtml(source: string, text: (escaped: string) => string) {
  const pieces = source.split(COMMENT_OR_HARMLESS_TAG).map((piece, index) => {
    if (index % 2 === 0) return text(escape(piece));
    return piece.startsWith("<!--") ? `<span data-comment>${escape(piece)}</span>` : piece;
  });
  return pieces.join("");
}

function codeBlock(code: string, language: string, { highlight }: RenderOptions) {
  return `<pre tabindex="0"><code>${highlight?.(code, language) ?? escape(code)}</code></pre>`;
}

draw("html_inline", ({ content }) => inertHtml(content, (text) => text));
draw("html_block", ({ content }) => inertHtml(content, (text) => text.trim() && `<p data-html>${text.trim()}</p>`));
draw("front_matter", ({ content }, options) => codeBlock(content.split("\n").slice(1, -1).join("\n"), "yaml", options));
draw("fence", ({ content, info }, options) => codeBlock(content, info.trim().split(/\s/)[0] ?? "", options));
draw("code_block", ({ content }, options) => codeBlock(content, "", options));
draw("table_open", () => '<div data-table tabindex="0"><table>');
draw("table_close", () => "</table></div>");
for (const cell of ["th", "td"]) {
  // The content security policy refuses style attributes.
  draw(`${cell}_open`, (token) => `<${cell} data-align="${String(token.attrGet("style")).split(":")[1] ?? ""}">`);
}

// A line break counts, as in Obsidian, unless it looks like the wrapping of a long sentence.
parser.renderer.rules.softbreak = (tokens, index) => {
  let line = "";
  for (let at = index - 1; at >= 0 && !tokens[at]?.type.endsWith("break"); at--) line = `${tokens[at]?.content}${line}`;
  const next = tokens[index + 1];
  const isWrapped = line.length >= SHORTEST_WRAPPED_LINE && !/[.!?:]$/.test(line) && next?.type !== "strong_open";
  return isWrapped ? "\n" : "<br>\n";
};

draw("list_item_open", ({ meta }) => {
  if (!meta) return "<li>";
  const box = meta.checked ? 'aria-label="Done" checked' : 'aria-label="Not done"';
  return `<li data-checked="${meta.checked}"><input type="checkbox" disabled ${box}>`;
});

draw("link_open", (token) => {
  const href = String(token.attrGet("href"));
  if (href.startsWith("data:")) return "<a>";
  const file = FILE_LINK.exec(href)?.[1]; // of an imported folder, where it is now a record
  if (file) return `<a href="/knowledge?q=${escape(file)}">`;
  const away = /^(https?:)?\/\//i.test(href) ? ' target="_blank" rel="noopener noreferrer"' : "";
  return `<a href="${escape(href)}" title="${escape(String(token.attrGet("title") ?? ""))}"${away}>`;
});

draw("wikilink", ({ content }, { resolve }) => {
  const { target, text } = readWikilink(content);
  const link = resolve(target);
  const label = escape(text || link?.title || target);
  if (!link) return label;
  const missing = link.missing ? ' data-missing title="There is no such record yet. Create it."' : "";
  return `<a href="${escape(link.href)}" data-wikilink${missing}>${label}</a>`;
});

draw("image", (token, { allowedImages }) => {
  const address = String(token.attrGet("src"));
  const [src, alt] = [escape(address), escape(token.content)];
  if (address.startsWith("data:") || allowedImages?.includes(address)) return `<img src="${src}" alt="${alt}">`;
  const host = /^https?:/i.test(address) && URL.canParse(address) && escape(new URL(address).host);
  if (!host) return `<span data-image>Image: ${alt || src}</span>`;
  const label = `image from ${host}${alt && `: ${alt}`}`;
  return /^https:/i.test(address)
    ? `<button type="button" data-image="${src}">Load ${label}</button>`
    : `<a data-image href="${src}" target="_blank" rel="noopener noreferrer">Open ${label}</a>`;
});

/** HTML in which nothing of the text can run or load. */
export function render(markdown: string, options: RenderOptions) {
  return parser.render(markdown, { options });
}
