import { useNavigate } from "@tanstack/react-router";
import { useEffect, useMemo, useState, type MouseEvent } from "react";

import classes from "./prose.module.css";
import { render, type RenderOptions } from "./render";

/** For text whose links the server has not resolved, such as a work log. */
function lookUp(target: string) {
  return { href: /^#\d+$/.test(target) ? `/records/${target.slice(1)}` : `/knowledge?q=${encodeURIComponent(target)}` };
}

/** Stored Markdown, drawn so that nothing in it runs or loads. */
export function Markdown({ children, resolve = lookUp }: { children: string; resolve?: RenderOptions["resolve"] }) {
  const navigate = useNavigate();
  const [allowedImages, setAllowedImages] = useState<string[]>([]);
  const [highlighter, setHighlighter] = useState<Pick<RenderOptions, "highlight">>();
  const hasCode = /```|~~~/.test(children);
  useEffect(() => {
    if (hasCode) void import("./highlight").then(setHighlighter);
  }, [hasCode]);
  const html = useMemo(
    () => ({ __html: render(children, { resolve, allowedImages, highlight: highlighter?.highlight }) }),
    [children, resolve, allowedImages, highlighter],
  );

  const onClick = (event: MouseEvent) => {
    const target = event.target as Element;
    const image = target.closest("button")?.dataset.image;
    const href = target.closest("a[data-wikilink]")?.getAttribute("href");
    if (image) setAllowedImages([...allowedImages, image]);
    else if (href && !(event.ctrlKey || event.metaKey || event.shiftKey)) void navigate({ href });
    else return;
    event.preventDefault();
  };
  return <div className={classes.prose} onClick={onClick} dangerouslySetInnerHTML={html} />;
}
