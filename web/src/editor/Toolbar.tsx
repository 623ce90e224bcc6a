import { ActionIcon, Divider, Popover, TextInput, Tooltip } from "@mantine/core";
import type { Editor } from "@tiptap/core";
import { useEditorState } from "@tiptap/react";
import { LinkIcon } from "lucide-react";
import { useState } from "react";

import { BLOCK_COMMANDS, MARK_COMMANDS, TABLE_COMMANDS, type Command } from "./commands";
import classes from "./Editor.module.css";

export function Toolbar({ editor }: { editor: Editor }) {
  const { marks, inTable, language } = useEditorState({
    editor,
    selector: ({ editor }) => ({
      marks: MARK_COMMANDS.map(({ mark = "" }) => mark).filter((mark) => editor.isActive(mark)),
      inTable: editor.isActive("table"),
      language: editor.isActive("codeBlock") ? String(editor.getAttributes("codeBlock").language ?? "") : null,
    }),
  });
  // Tab goes from the fields above straight to the text, where each of these has a key or a / command.
  const button = ({ label, icon: Icon, apply, mark }: Command) => (
    <Tooltip key={label} label={label}>
      <ActionIcon
        aria-label={label}
        aria-pressed={mark ? marks.includes(mark) : undefined}
        tabIndex={inTable && !mark ? 0 : -1}
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => apply(editor.chain().focus(), editor).run()}
      >
        <Icon />
      </ActionIcon>
    </Tooltip>
  );
  return (
    <div className={classes.tools} role="group" aria-label="Formatting">
      {MARK_COMMANDS.map(button)}
      <LinkButton editor={editor} />
      <Divider orientation="vertical" m={6} />
      {language === null ? (
        (inTable ? TABLE_COMMANDS : BLOCK_COMMANDS).map(button)
      ) : (
        <TextInput
          size="xs"
          w={140}
          aria-label="Language"
          placeholder="Language"
          value={language}
          onChange={({ target }) =>
            editor.commands.updateAttributes("codeBlock", { language: target.value.replace(/[\s`]/g, "") || null })
          }
        />
      )}
    </div>
  );
}

function LinkButton({ editor }: { editor: Editor }) {
  const [address, setAddress] = useState<string | null>(null);
  const apply = (href: string) => {
    const chain = editor.chain().focus().extendMarkRange("link");
    const nothingToLink = editor.state.selection.empty && !editor.isActive("link");
    if (!href) chain.unsetLink().run();
    else if (nothingToLink) chain.insertContent({ type: "text", text: href }).run();
    else chain.setLink({ href }).run();
    setAddress(null);
  };
  return (
    <Popover opened={address !== null} onDismiss={() => setAddress(null)} trapFocus shadow="md" width={300}>
      <Popover.Target>
        <ActionIcon aria-label="Link" onClick={() => setAddress(editor.getAttributes("link").href ?? "")}>
          <LinkIcon />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown p={6}>
        <TextInput
          size="xs"
          aria-label="Address"
          placeholder="Address, or nothing to remove the link"
          value={address ?? ""}
          onChange={(event) => setAddress(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter") return;
            event.preventDefault();
            apply(event.currentTarget.value.trim());
          }}
        />
      </Popover.Dropdown>
    </Popover>
  );
}
