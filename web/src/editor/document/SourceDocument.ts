import { getSchema, type JSONContent } from "@tiptap/core";
import type { Node, Schema } from "@tiptap/pm/model";
import type { Env } from "markdown-it";

import { nest, parser, readBlock, verbatim, type References } from "./reading";
import { documentExtensions } from "./schema";
import { staysApart, writeBlock } from "./writing";

const LONGEST = 100_000;
const NAMES: Record<string, string> = {
  bulletList: "list",
  orderedList: "list",
  blockquote: "quote",
  codeBlock: "code",
};

interface Block {
  content: JSONContent;
  source: string;
  /** The blank space between it and the block before. */
  gap: string;
  line: number;
}

/**
 * Markdown text as the rich editor's document, and back. It keeps the source of every top-level block, and writes
 * anew only the blocks that have been changed.
 */
export class SourceDocument {
  private readonly blocks: Block[] = [];
  private readonly ending: string;
  private readonly references: References;
  private readonly written = new WeakMap<Node, string>();

  constructor(private readonly markdown: string) {
    const env: Env = {};
    const parsed = nest(parser.parse(markdown, env));
    this.references = env.references;

    const lines = markdown.split("\n");
    const starts = [0];
    for (const line of lines) starts.push((starts.at(-1) as number) + line.length + 1);
    const isBlank = (line: number) => /^[ \t]*$/.test(lines[line] ?? "");
    let [nextLine, offset] = [0, 0];
    const add = (from: number, to: number, content?: JSONContent) => {
      nextLine = to;
      while (from < to && isBlank(from)) from++;
      while (from < to && isBlank(to - 1)) to--;
      if (from >= to) return;
      const source = lines.slice(from, to).join("\n");
      const node = content ?? verbatim(source);
      node.attrs = { ...node.attrs, origin: this.blocks.length };
      this.blocks.push({ content: node, source, gap: markdown.slice(offset, starts[from]), line: from + 1 });
      offset = (starts[from] as number) + source.length;
    };
    for (const branch of parsed) {
      const [content] = readBlock(branch);
      if (!content || !branch.token.map) continue;
      add(nextLine, branch.token.map[0]); // definitions, which the parser passes over
      add(...branch.token.map, content);
    }
    add(nextLine, lines.length);
    this.ending = markdown.slice(offset);
  }

  get content(): JSONContent {
    const content = this.blocks.map((block) => block.content);
    return { type: "doc", content: content.length ? content : [{ type: "paragraph" }] };
  }

  /** The text of the editor's present document. */
  write(document: Node): string {
    let text = "";
    let previous: { node: Node; source: string } | undefined;
    for (const node of document.children) {
      let source = this.sourceOf(node);
      if (!source) continue;
      const block = this.blocks[node.attrs.origin];
      let gap = previous ? "\n\n" : node.attrs.origin === 0 ? (block?.gap ?? "") : "";
      if (previous) {
        const before = this.blocks[previous.node.attrs.origin];
        const wereNeighbours = block && before && before === this.blocks[node.attrs.origin - 1];
        const untouched = previous.source === before?.source && source === block?.source;
        if (wereNeighbours && (untouched || staysApart(previous.source, block.gap, source))) gap = block.gap;
        else if (!staysApart(previous.source, gap, source)) {
          // An open fence would swallow what now follows it, and a list would swallow indented code.
          text = text.slice(0, -previous.source.length) + this.fenced(previous.node, previous.source);
          source = this.fenced(node, source.trimStart());
        }
      }
      text += gap + source;
      previous = { node, source };
    }
    return text || this.blocks.length === 0 ? text + this.ending : "";
  }

  /** Why this text is not safe in the rich editor, if it is not. */
  obstacle(): string | undefined {
    const schema = getSchema(documentExtensions);
    const fragile = this.blocks.find((block) => !this.survivesEditing(block, schema));
    if (fragile) {
      const type = fragile.content.type as string;
      return `the rich editor could not write the ${NAMES[type] ?? type} at line ${fragile.line} back unharmed`;
    }
    if (this.write(schema.nodeFromJSON(this.content)) !== this.markdown) return "the rich editor would alter it";
  }

  private fenced(node: Node, source: string) {
    return node.type.name === "codeBlock" ? writeBlock(node, this.references) : source;
  }

  private sourceOf(node: Node) {
    let source = this.written.get(node);
    if (source === undefined) {
      const block = this.blocks[node.attrs.origin];
      const untouched = block && node.type.schema.nodeFromJSON(block.content).eq(node);
      source = untouched ? block.source : writeBlock(node, this.references);
      this.written.set(node, source);
    }
    return source;
  }

  /** Written anew, the block would lose no word, and would mean the same. */
  private survivesEditing({ content, source }: Block, schema: Schema) {
    if (content.type === "verbatim") return true;
    const written = (content: JSONContent) => writeBlock(schema.nodeFromJSON(content), this.references);
    const words = (markdown: string) =>
      markdown
        .toLowerCase()
        .match(/\p{L}+/gu)
        ?.join(" ");
    const meaning = (markdown: string) =>
      essence(parser.render(`${markdown}\n`, { references: Object.create(this.references ?? null) }));
    return words(written(content)) === words(source) && meaning(written(withoutSource(content))) === meaning(source);
  }
}

/** HTML without the differences that do not show: spacing, and whether a bold link is a link around bold text. */
export function essence(html: string) {
  const inOneOrder = (tags: string) => tags.split(/(?=<)/).sort().join("");
  return html.replace(/<\/?p>|\n/g, "").replace(/(<\/?(a|strong|em|s)\b[^>]*>){2,}/g, inOneOrder);
}

function withoutSource(node: JSONContent): JSONContent {
  return { ...node, attrs: node.attrs && { ...node.attrs, source: null }, content: node.content?.map(withoutSource) };
}

/** The document for a text, or the reason why that has to be edited as source. */
export function openDocument(markdown: string): SourceDocument | string {
  if (markdown.length > LONGEST) return `it is longer than ${LONGEST.toLocaleString("en")} characters`;
  if (markdown.includes("\r")) return "it mixes line endings";
  const document = new SourceDocument(markdown);
  return document.obstacle() ?? document;
}
