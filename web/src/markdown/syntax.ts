import markdownIt, { type StateBlock, type StateCore, type StateInline } from "markdown-it";
import footnotes from "markdown-it-footnote";

export const WIKILINK = /\[\[[^[\]\n]{1,1000}\]\]/;

const WIKILINK_HERE = new RegExp(WIKILINK, "y");
const FRONT_MATTER = /^\uFEFF?---[ \t]*\n(?!\n)(?:.*\n)*?---[ \t]*$/my;
const SAFE_ADDRESS = /^(https?:|mailto:|data:image\/(png|jpeg|gif|webp);|[^:]*([/?#]|$))/i;

/** The Markdown that the viewer and the editor both read: GitHub's, with wikilinks and front matter. */
export function createParser() {
  const parser = markdownIt({ html: true, linkify: true, breaks: true }).use(footnotes);
  parser.linkify.set({ fuzzyLink: false }); // README.md is not a site
  parser.validateLink = (address) => SAFE_ADDRESS.test(address);
  parser.normalizeLinkText = (text) => text;
  parser.block.ruler.before("table", "front_matter", frontMatter);
  parser.inline.ruler.before("link", "wikilink", wikilink);
  parser.core.ruler.after("block", "checklist", checklist);
  return parser;
}

/** `[[Title|text]]` as the target that the server knows it by, and its own text if it has one. */
export function readWikilink(source: string) {
  const [target = "", ...text] = source.slice(2, -2).split(/\\?\|/);
  return { target: target.trim().split(/\s+/).join(" "), text: text.join("|").trim() };
}

function wikilink(state: StateInline, silent: boolean) {
  WIKILINK_HERE.lastIndex = state.pos;
  const source = state.src[state.pos] === "[" && WIKILINK_HERE.exec(state.src)?.[0];
  // A silent call is looking for the end of a link's text, where this is only a pair of brackets.
  if (!source || silent || state.linkLevel > 0 || state.pos + source.length > state.posMax) return false;
  state.push("wikilink", "", 0).content = source;
  state.pos += source.length;
  return true;
}

function frontMatter(state: StateBlock, line: number) {
  FRONT_MATTER.lastIndex = 0;
  const source = line === 0 && FRONT_MATTER.exec(state.src)?.[0];
  if (!source) return false;
  state.line = source.split("\n").length;
  Object.assign(state.push("front_matter", "", 0), { content: source, map: [0, state.line] });
  return true;
}

/** Moves an item's leading `[ ]` or `[x]` into `meta.checked` of the item and of its text. */
function checklist({ tokens }: StateCore) {
  tokens.forEach((item, index) => {
    const text = tokens[index + 2];
    if (item.type !== "list_item_open" || tokens[index + 1]?.type !== "paragraph_open" || !text) return;
    const box = /^\[([ xX])\]([ \t]+|$)/.exec(text.content);
    if (!box) return;
    item.meta = text.meta = { checked: box[1] !== " " };
    text.content = text.content.slice(box[0].length);
  });
}
