import { SegmentedControl, Text } from "@mantine/core";
import { lazy, Suspense, useState } from "react";

import { Loading } from "@/ui/states";

import { openDocument, type SourceDocument } from "./document/SourceDocument";
import type { EditorProps } from "./Editor";
import classes from "./Editor.module.css";
import { RichEditor } from "./RichEditor";

const SourceEditor = lazy(() => import("./SourceEditor"));

export default function MarkdownEditor({ initialValue, onChange, ...props }: EditorProps) {
  const [windowsLines] = useState(() => initialValue.includes("\r\n") && !/(?<!\r)\n/.test(initialValue));
  const [text, setText] = useState(windowsLines ? initialValue.replaceAll("\r\n", "\n") : initialValue);
  /** A document for the rich editor, the reason why there is none, or nothing if source mode was chosen. */
  const [opened, setOpened] = useState<SourceDocument | string | undefined>(() => openDocument(text));
  const rich = typeof opened === "object";

  const change = (markdown: string) => {
    setText(markdown);
    onChange(windowsLines ? markdown.replaceAll("\n", "\r\n") : markdown);
  };
  const modes = (
    <SegmentedControl
      size="xs"
      ml="auto"
      flex="none"
      aria-label="Editing mode"
      data={["Rich", "Source"]}
      value={rich ? "Rich" : "Source"}
      onChange={(mode) => setOpened(mode === "Rich" ? openDocument(text) : undefined)}
    />
  );
  if (rich) return <RichEditor source={opened} onChange={change} modes={modes} {...props} />;
  return (
    <div>
      <div className={classes.toolbar}>
        <Text size="xs" c={opened ? "yellow" : "dimmed"} role="status">
          {opened ? `This text is edited as source, because ${opened}.` : "Markdown"}
        </Text>
        {modes}
      </div>
      <Suspense fallback={<Loading />}>
        <SourceEditor initialValue={text} onChange={change} {...props} />
      </Suspense>
    </div>
  );
}
