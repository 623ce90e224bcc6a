import { Extension, Mark, Node } from "@tiptap/core";
import { Code } from "@tiptap/extension-code";
import { CodeBlockLowlight } from "@tiptap/extension-code-block-lowlight";
import { TableCell, TableHeader, TableKit } from "@tiptap/extension-table";
import { StarterKit } from "@tiptap/starter-kit";
import { common, createLowlight } from "lowlight";

import { ChecklistItem } from "./checklist";

const unseen = (value: unknown) => ({ default: value, rendered: false, keepOnSplit: false, parseHTML: () => value });

const BLOCKS = ["paragraph", "heading", "blockquote", "bulletList", "orderedList", "codeBlock", "horizontalRule"];

/** How things were written, so that they can be written that way again. */
const Spelling = Extension.create({
  name: "spelling",
  addGlobalAttributes: () => [
    { types: [...BLOCKS, "table", "verbatim"], attributes: { origin: unseen(null) } },
    { types: ["paragraph", "heading"], attributes: { source: unseen(null) } },
    { types: ["bulletList", "orderedList"], attributes: { tight: unseen(true) } },
    { types: ["bulletList", "orderedList", "codeBlock", "hardBreak"], attributes: { markup: unseen(null) } },
    { types: ["codeBlock"], attributes: { details: unseen("") } },
  ],
});

/** Front matter, HTML and definitions of footnotes and links, which are edited as their source. */
const Verbatim = Node.create({
  name: "verbatim",
  group: "block",
  content: "text*",
  marks: "",
  code: true,
  defining: true,
  parseHTML: () => [{ tag: "pre[data-verbatim]", preserveWhitespace: "full", priority: 60 }],
  renderHTML: () => ["pre", { "data-verbatim": "", spellcheck: "false" }, 0],
});

/** A character that was written as `\*` or `&lt;`. */
const Escaped = Mark.create({
  name: "escaped",
  inclusive: false,
  addAttributes: () => ({ character: unseen(""), markup: unseen("") }),
  renderHTML: () => ["span", 0],
});

/** A placeholder, so that opening the editor loads nothing. */
const Image = Node.create({
  name: "image",
  group: "inline",
  inline: true,
  atom: true,
  addAttributes: () => ({ src: { default: "" }, alt: { default: "" }, title: { default: null } }),
  parseHTML: () => [
    { tag: "img[src]" },
    { tag: "span[data-image]", getAttrs: (element) => JSON.parse(element.dataset.image ?? "") },
  ],
  renderHTML: ({ node: { attrs } }) => [
    "span",
    { "data-image": JSON.stringify(attrs) },
    `Image: ${attrs.alt || attrs.src}`,
  ],
});

// Without a language, the extension would try every grammar on every key press.
const lowlight = createLowlight(common);
lowlight.highlightAuto = (code) => lowlight.highlight("plaintext", code);

/** Only what Markdown can hold. */
export const documentExtensions = [
  StarterKit.configure({
    code: false,
    codeBlock: false,
    listItem: false,
    underline: false,
    link: { openOnClick: false, autolink: false },
  }),
  Code.extend({ excludes: "code" }),
  CodeBlockLowlight.configure({ lowlight }),
  ChecklistItem,
  TableKit.configure({ table: { renderWrapper: true }, tableCell: false, tableHeader: false }),
  TableCell.extend({ content: "paragraph+" }),
  TableHeader.extend({ content: "paragraph+" }),
  Image,
  Verbatim,
  Escaped,
  Spelling,
];
