import { activeActions } from "./actions";

const SEQUENCE_MS = 1500;
const FIELD = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable=true]";
const OVERLAY = "[role=dialog], [role=menu], [role=listbox]";

export const isTyping = () => document.activeElement?.matches(FIELD) ?? false;

function overlayIsOpen() {
  return [...document.querySelectorAll(OVERLAY)].some((overlay) => overlay.checkVisibility());
}

/** Run actions from their keys until the returned function is called. */
export function listenForShortcuts() {
  let previous = { key: "", at: 0 };

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing || !event.key || event.key === "Shift") return;
    const field = event.target instanceof Element ? event.target.closest<HTMLElement>(FIELD) : null;
    // AltGr arrives as Ctrl and Alt, and types a character.
    const modified = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (!modified) {
      if (overlayIsOpen()) return; // which closes itself on Escape
      if (field && event.key === "Escape") return field.blur();
      if (field || (event.altKey && !event.ctrlKey)) return;
    }
    const key = modified ? `mod+${event.shiftKey ? "shift+" : ""}${event.key.toLowerCase()}` : event.key;
    const prefix = !modified && event.timeStamp - previous.at < SEQUENCE_MS ? previous.key : "";
    const action = activeActions().findLast(({ keys }) => keys === prefix + key);
    const begins = !action && activeActions().some(({ keys }) => keys?.startsWith(`${key} `));
    previous = { key: begins ? `${key} ` : "", at: event.timeStamp };
    if (!action) return;
    event.preventDefault();
    // Holding Escape must not run on from closing a dialog to leaving the page.
    if (!(event.repeat && key === "Escape")) action.run();
  }

  // Capturing sees an overlay before its own handler has closed it.
  window.addEventListener("keydown", onKeyDown, true);
  return () => window.removeEventListener("keydown", onKeyDown, true);
}

/** Move the focus among the page's `data-row` elements. */
export function moveRowFocus(step: 1 | -1) {
  const rows = [...document.querySelectorAll<HTMLElement>("main [data-row]")];
  const at = rows.findIndex((row) => row.contains(document.activeElement));
  rows[at < 0 ? 0 : at + step]?.focus();
}
