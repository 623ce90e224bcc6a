import { ActionIcon, Button, Menu, Tooltip } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { EllipsisIcon, HistoryIcon, PencilIcon, Trash2Icon } from "lucide-react";
import { lazy, Suspense, useState } from "react";

import type { AnyRecord } from "@/app/feature";
import { kindNamed, listPath, recordPath } from "@/app/registry";
import { useMe } from "@/app/session";
import { Slot } from "@/app/Slot";
import { useAction } from "@/keyboard/actions";

import { draftKey, readDraft } from "./drafts";
import { canDelete, canEdit } from "./roles";
import { moveToTrash } from "./trash";

const History = lazy(() => import("./History"));

export function RecordActions({ record }: { record: AnyRecord }) {
  const navigate = useNavigate();
  const [historyOpen, setHistoryOpen] = useState(false);
  const kind = kindNamed(record.kind);
  const editable = canEdit(record) && kind.api !== "";
  const hasDraft = readDraft(draftKey(useMe().id, record.id)) !== undefined;

  const edit = () => void navigate({ to: `${recordPath(record)}/edit` });
  const showHistory = () => setHistoryOpen(true);
  const trash = () => void moveToTrash(record, () => navigate({ href: listPath(kind) }));
  useAction({ id: "edit", label: "Edit", keys: "e", icon: PencilIcon, run: edit }, editable);
  useAction({ id: "history", label: "Show history", icon: HistoryIcon, run: showHistory });
  useAction({ id: "trash", label: "Move to trash", icon: Trash2Icon, run: trash }, canDelete(record));

  return (
    <>
      <Slot name="record-actions" of={record.kind} record={record} />
      {editable && (
        <Button variant={hasDraft ? "light" : "default"} leftSection={<PencilIcon size={14} />} onClick={edit}>
          {hasDraft ? "Edit draft" : "Edit"}
        </Button>
      )}
      <Tooltip label="History">
        <ActionIcon aria-label="History" onClick={showHistory}>
          <HistoryIcon />
        </ActionIcon>
      </Tooltip>
      <Menu width={200}>
        <Menu.Target>
          <ActionIcon aria-label="More actions">
            <EllipsisIcon />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Slot name="record-menu" of={record.kind} record={record} />
          <Menu.Item color="red" leftSection={<Trash2Icon />} disabled={!canDelete(record)} onClick={trash}>
            Move to trash
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Suspense>{historyOpen && <History record={record} onClose={() => setHistoryOpen(false)} />}</Suspense>
    </>
  );
}
