import { Extension } from "@tiptap/core";
import { Placeholder } from "@tiptap/extensions";
import { Slice, type Node } from "@tiptap/pm/model";
import { Plugin } from "@tiptap/pm/state";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import { EditorContent, useEditor } from "@tiptap/react";
import { useEffect, useState, type ReactNode } from "react";

import { isTyping } from "@/keyboard/shortcuts";
import prose from "@/markdown/prose.module.css";
import { WIKILINK } from "@/markdown/syntax";

import { documentExtensions } from "./document/schema";
import { openDocument, type SourceDocument } from "./document/SourceDocument";
import type { EditorProps } from "./Editor";
import classes from "./Editor.module.css";
import { Suggestions } from "./Suggestions";
import { Toolbar } from "./Toolbar";

function wikilinkDecorations(document: Node) {
  const found: Decoration[] = [];
  document.descendants((node, at) => {
    if (node.text?.includes("[[") && !node.marks.some(({ type }) => type.spec.code)) {
      for (const { index, 0: link } of node.text.matchAll(new RegExp(WIKILINK, "g"))) {
        found.push(Decoration.inline(at + index, at + index + link.length, { "data-wikilink": "" }));
      }
    }
    return !node.type.spec.code;
  });
  return DecorationSet.create(document, found);
}

const MarkdownText = Extension.create({
  name: "markdownText",
  addProseMirrorPlugins: () => [
    new Plugin({
      props: {
        decorations: ({ doc }) => wikilinkDecorations(doc),
        // Pasted plain text is read as Markdown.
        handlePaste: (view, { clipboardData }) => {
          const text = clipboardData?.getData("text/plain").replaceAll("\r\n", "\n") ?? "";
          const literal =
            clipboardData?.types.includes("text/html") || view.state.selection.$from.parent.type.spec.code;
          const pasted = !literal && /\n|[*_`[]/.test(text) && openDocument(text);
          if (typeof pasted !== "object") return false;
          const { content } = view.state.schema.nodeFromJSON(pasted.content);
          const open = (node: Node | null) => (node?.type.name === "paragraph" ? 1 : 0);
          const slice = new Slice(content, open(content.firstChild), open(content.lastChild));
          view.dispatch(view.state.tr.replaceSelection(slice).scrollIntoView());
          return true;
        },
      },
    }),
  ],
});

type Props = Omit<EditorProps, "initialValue"> & { source: SourceDocument; modes: ReactNode };

export function RichEditor({ source, modes, label, placeholder, autoFocus, onChange }: Props) {
  const [options] = useState(() => ({
    content: source.content,
    extensions: [
      ...documentExtensions,
      MarkdownText,
      Placeholder.configure({ placeholder: placeholder ?? "Write. Type / for blocks, and [[ to link." }),
    ],
    editorProps: {
      attributes: {
        class: `${prose.prose} ${classes.content}`,
        role: "textbox",
        "aria-label": label,
        "aria-multiline": "true",
      },
    },
  }));
  const editor = useEditor({
    ...options,
    injectCSS: false,
    enablePasteRules: false,
    onUpdate: ({ editor }) => onChange(source.write(editor.state.doc)),
  });
  useEffect(() => {
    // The editor loads after the fields around it, where the user may have begun.
    if (autoFocus && !isTyping() && !editor.isDestroyed) editor.view.focus();
  }, [autoFocus, editor]);
  return (
    <div>
      <div className={classes.toolbar}>
        <Toolbar editor={editor} />
        {modes}
      </div>
      <Suggestions editor={editor}>
        <EditorContent editor={editor} />
      </Suggestions>
    </div>
  );
}
