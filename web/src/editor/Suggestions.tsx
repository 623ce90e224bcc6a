import { Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { Editor } from "@tiptap/core";
import { useEditorState } from "@tiptap/react";
import { PlusIcon } from "lucide-react";
import { useState, type KeyboardEvent, type ReactNode } from "react";

import { kindNamed } from "@/app/registry";

import { BLOCK_COMMANDS, type Command } from "./commands";
import classes from "./Editor.module.css";
import { linkTargets, OPEN_WIKILINK } from "./linkTargets";

const OPEN_COMMAND = /^\/(\w[\w ]*)?$/;

/** The `/command` or `[[link` that ends at the cursor, outside code. */
function typedAtCursor(editor: Editor) {
  const { $from, empty } = editor.state.selection;
  if (!empty || !editor.isFocused || $from.parent.type.spec.code || editor.isActive("code")) return null;
  const before = $from.parent.textBetween(0, $from.parentOffset, "", "\n");
  const inOpenCodeSpan = before.split("`").length % 2 === 0;
  const inClosedLink = /^[^[\]]*\]\]/.test($from.nodeAfter?.text ?? "");
  const link = inOpenCodeSpan || inClosedLink ? null : OPEN_WIKILINK.exec(before);
  const match = link ?? OPEN_COMMAND.exec(before);
  return match && { isLink: link !== null, text: match[1] ?? "", from: $from.pos - match[0].length, to: $from.pos };
}

function useChoices(typed: ReturnType<typeof typedAtCursor>): Command[] {
  const text = typed?.text ?? "";
  const targets = useQuery({
    queryKey: ["link targets", text],
    queryFn: () => linkTargets(text),
    enabled: typed?.isLink === true,
    placeholderData: keepPreviousData,
  });
  if (!typed) return [];
  const matches = (label: string) => label.toLowerCase().includes(text.toLowerCase());
  if (!typed.isLink) return BLOCK_COMMANDS.filter(({ label }) => matches(label));
  const insert = (text: string): Command["apply"] => {
    return (chain) => chain.insertContent({ type: "text", text });
  };
  const found = (targets.data ?? []).filter(({ title }) => !targets.isPlaceholderData || matches(title));
  const choices = found.map(({ kind, title, link }) => ({
    label: title,
    icon: kindNamed(kind).icon,
    apply: insert(link),
  }));
  const isNew = text.trim() && !found.some(({ title }) => title.toLowerCase() === text.trim().toLowerCase());
  const toNew = { label: `Link to “${text.trim()}”`, icon: PlusIcon, apply: insert(`[[${text.trim()}]]`) };
  return isNew ? [...choices, toNew] : choices;
}

/** Wraps the editor's text, and shows the menu for `/` and `[[` over it. */
export function Suggestions({ editor, children }: { editor: Editor; children: ReactNode }) {
  const typed = useEditorState({ editor, selector: ({ editor }) => typedAtCursor(editor) });
  const [frame, setFrame] = useState<HTMLElement | null>(null);
  const [dismissedAt, setDismissedAt] = useState<number>();
  const [moved, setMoved] = useState({ text: "", to: 0 });
  if (!typed && (dismissedAt !== undefined || moved.to)) {
    setDismissedAt(undefined);
    setMoved({ text: "", to: 0 });
  }
  const choices = useChoices(typed?.from === dismissedAt ? null : typed);
  const selected = moved.text === typed?.text ? Math.min(moved.to, choices.length - 1) : 0;

  const choose = (choice?: Command) => typed && choice?.apply(editor.chain().focus().deleteRange(typed), editor).run();
  const onKeyDown = (event: KeyboardEvent) => {
    if (!typed || choices.length === 0 || event.nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setMoved({ text: typed.text, to: (selected + step + choices.length) % choices.length });
    else if (event.key === "Enter" || event.key === "Tab") choose(choices[selected]);
    else if (event.key === "Escape") setDismissedAt(typed.from);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const place = (from: number, frame: HTMLElement) => {
    const [cursor, box] = [editor.view.coordsAtPos(from), frame.getBoundingClientRect()];
    const left = `clamp(0px, ${cursor.left - box.left}px, 100% - 18rem)`;
    const above = cursor.top > innerHeight * 0.6;
    return above ? { left, bottom: box.bottom - cursor.top + 6 } : { left, top: cursor.bottom - box.top + 6 };
  };

  return (
    <div ref={setFrame} className={classes.frame} onKeyDownCapture={onKeyDown}>
      {children}
      {typed && frame && choices.length > 0 && (
        <div role="listbox" aria-label="Suggestions" className={classes.menu} style={place(typed.from, frame)}>
          {choices.map((choice, index) => (
            <div
              key={index}
              role="option"
              aria-selected={index === selected}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => choose(choice)}
            >
              <choice.icon />
              <Text span inherit truncate>
                {choice.label}
              </Text>
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
