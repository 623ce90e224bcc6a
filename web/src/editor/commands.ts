import type { ChainedCommands, Editor } from "@tiptap/core";
import {
  BoldIcon,
  CodeIcon,
  Heading1Icon,
  Heading2Icon,
  Heading3Icon,
  ItalicIcon,
  ListChecksIcon,
  ListIcon,
  ListOrderedIcon,
  MinusIcon,
  SquareCodeIcon,
  StrikethroughIcon,
  TableIcon,
  TextQuoteIcon,
  BetweenHorizontalEndIcon,
  BetweenVerticalEndIcon,
  FoldHorizontalIcon,
  FoldVerticalIcon,
  Trash2Icon,
  type LucideIcon,
} from "lucide-react";

import { makeChecklistItem } from "./document/checklist";

export interface Command {
  label: string;
  icon: LucideIcon;
  apply: (chain: ChainedCommands, editor: Editor) => ChainedCommands;
  /** The mark that it toggles. */
  mark?: string;
}

export const MARK_COMMANDS: Command[] = [
  { label: "Bold", icon: BoldIcon, mark: "bold", apply: (chain) => chain.toggleBold() },
  { label: "Italic", icon: ItalicIcon, mark: "italic", apply: (chain) => chain.toggleItalic() },
  { label: "Strikethrough", icon: StrikethroughIcon, mark: "strike", apply: (chain) => chain.toggleStrike() },
  { label: "Inline code", icon: CodeIcon, mark: "code", apply: (chain) => chain.toggleCode() },
];

export const BLOCK_COMMANDS: Command[] = [
  { label: "Heading 1", icon: Heading1Icon, apply: (chain) => chain.toggleHeading({ level: 1 }) },
  { label: "Heading 2", icon: Heading2Icon, apply: (chain) => chain.toggleHeading({ level: 2 }) },
  { label: "Heading 3", icon: Heading3Icon, apply: (chain) => chain.toggleHeading({ level: 3 }) },
  { label: "Bulleted list", icon: ListIcon, apply: (chain) => chain.toggleBulletList() },
  { label: "Numbered list", icon: ListOrderedIcon, apply: (chain) => chain.toggleOrderedList() },
  { label: "Checklist", icon: ListChecksIcon, apply: (chain, editor) => makeChecklistItem(editor, chain) },
  { label: "Quote", icon: TextQuoteIcon, apply: (chain) => chain.toggleBlockquote() },
  { label: "Code block", icon: SquareCodeIcon, apply: (chain) => chain.toggleCodeBlock() },
  { label: "Table", icon: TableIcon, apply: (chain) => chain.insertTable({ rows: 3, cols: 2 }) },
  { label: "Divider", icon: MinusIcon, apply: (chain) => chain.setHorizontalRule() },
];

export const TABLE_COMMANDS: Command[] = [
  { label: "Add a row", icon: BetweenHorizontalEndIcon, apply: (chain) => chain.addRowAfter() },
  { label: "Add a column", icon: BetweenVerticalEndIcon, apply: (chain) => chain.addColumnAfter() },
  { label: "Remove the row", icon: FoldVerticalIcon, apply: (chain) => chain.deleteRow() },
  { label: "Remove the column", icon: FoldHorizontalIcon, apply: (chain) => chain.deleteColumn() },
  { label: "Remove the table", icon: Trash2Icon, apply: (chain) => chain.deleteTable() },
];
