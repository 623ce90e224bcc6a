import MarkdownIt from "markdown-it";

import classes from "./prose.module.css";

const markdown = new MarkdownIt({ linkify: true }).disable("image");

/** Stored Markdown, drawn so that nothing in it runs or loads. */
export function Markdown({ children }: { children: string }) {
  return <div className={classes.prose} dangerouslySetInnerHTML={{ __html: markdown.render(children) }} />;
}
