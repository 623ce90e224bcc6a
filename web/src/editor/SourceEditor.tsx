import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { markdownKeymap, markdownLanguage } from "@codemirror/lang-markdown";
import { HighlightStyle, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, placeholder as showPlaceholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffect, useEffectEvent, useRef, useState } from "react";

import { styleNonce } from "@/app/nonce";
import { isTyping } from "@/keyboard/shortcuts";

import type { EditorProps } from "./Editor";
import { linkTargets, OPEN_WIKILINK } from "./linkTargets";

async function suggestLinks(context: CompletionContext) {
  const typed = context.matchBefore(OPEN_WIKILINK);
  if (!typed || syntaxTree(context.state).resolveInner(context.pos, -1).name.includes("Code")) return null;
  const targets = await linkTargets(typed.text.slice(2)).catch(() => []);
  return {
    from: typed.from,
    filter: false,
    options: targets.map(({ title, link }) => ({ label: title, apply: link })),
  };
}

const extensions = [
  EditorView.cspNonce.of(styleNonce),
  EditorState.lineSeparator.of("\n"), // so that a carriage return is kept
  EditorView.lineWrapping,
  history(),
  keymap.of([...markdownKeymap, ...defaultKeymap, ...historyKeymap]),
  markdownLanguage,
  autocompletion({ override: [suggestLinks], icons: false }),
  EditorView.clipboardInputFilter.of((text) => text.replaceAll("\r\n", "\n")),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.heading, tags.strong], fontWeight: "700" },
      { tag: tags.emphasis, fontStyle: "italic" },
      { tag: [tags.link, tags.url], color: "var(--mantine-color-ink-text)" },
      { tag: tags.monospace, color: "var(--mantine-color-teal-text)" },
      { tag: [tags.processingInstruction, tags.comment, tags.quote], color: "var(--mantine-color-dimmed)" },
    ]),
  ),
  EditorView.theme({
    "&.cm-focused": { outline: "0" },
    ".cm-scroller": { font: "0.8125rem / 1.7 var(--mantine-font-family-monospace)" },
    ".cm-content": { minHeight: "14rem", padding: "0", caretColor: "currentcolor" },
    ".cm-line": { padding: "0 1px" },
    ".cm-placeholder": { color: "var(--mantine-color-placeholder)" },
    ".cm-tooltip": { background: "var(--mantine-color-default)", borderColor: "var(--mantine-color-default-border)" },
  }),
];

export default function SourceEditor({ onChange, ...props }: EditorProps) {
  const [{ initialValue, label, placeholder = "Write Markdown. Type [[ to link.", autoFocus }] = useState(props);
  const parent = useRef<HTMLDivElement>(null);
  const changed = useEffectEvent(onChange);
  useEffect(() => {
    const view = new EditorView({
      parent: parent.current as HTMLElement,
      doc: initialValue,
      extensions: [
        extensions,
        showPlaceholder(placeholder),
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
      ],
    });
    if (autoFocus && !isTyping()) view.focus();
    return () => view.destroy();
  }, [initialValue, label, placeholder, autoFocus]);
  return <div ref={parent} />;
}
