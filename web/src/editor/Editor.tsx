import { lazy } from "react";

import { Lazy } from "@/ui/Lazy";
import { Loading } from "@/ui/states";

const MarkdownEditor = lazy(() => import("./MarkdownEditor"));

export interface EditorProps {
  label: string;
  /** Read once. To load other text, give the editor a new `key`. */
  initialValue: string;
  /** Called for edits only, never on opening. */
  onChange: (markdown: string) => void;
  placeholder?: string;
  autoFocus?: boolean;
}

/** Edits Markdown, as rich text or as source. Its code loads when it is first shown. */
export function Editor(props: EditorProps) {
  return (
    <Lazy of={MarkdownEditor} fallback={<Loading />}>
      <MarkdownEditor {...props} />
    </Lazy>
  );
}
