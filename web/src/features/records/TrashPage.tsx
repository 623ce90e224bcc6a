import { ActionIcon, Anchor, Button, Tooltip } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Trash2Icon } from "lucide-react";
import { useState } from "react";

import type { Schemas } from "@/api/client";
import { useApi, useWrite } from "@/api/queries";
import { RecordList } from "@/records/RecordList";
import { RecordRow } from "@/records/RecordRow";
import { Confirm } from "@/ui/Confirm";
import { Hint } from "@/ui/Hint";
import { Page } from "@/ui/Page";
import { usePaging } from "@/ui/Pager";
import { Empty } from "@/ui/states";

export default function TrashPage() {
  const trash = useApi("GET /api/trash", usePaging(), { keepPrevious: true });
  const days = useApi("GET /api/settings/general").data?.trash_days;
  const restore = useWrite("POST /api/records/{id}/restore", { done: "Restored." });
  const purge = useWrite("DELETE /api/trash/{id}");
  const [doomed, setDoomed] = useState<Schemas["Trashed"]>();

  const retention = days && (
    <Hint>
      Records are removed for good after{" "}
      <Anchor inherit component={Link} to="/settings/general">
        {days} {days === 1 ? "day" : "days"}
      </Anchor>{" "}
      here.
    </Hint>
  );
  const row = (record: Schemas["Trashed"]) => (
    <RecordRow
      inert
      record={{ ...record, updated_at: record.deleted_at }}
      detail={record.kind === "project" && "With the records that were in it"}
      trailing={
        <>
          <Button
            variant="default"
            size="compact-sm"
            aria-label={`Restore ${record.title}`}
            data-row
            onClick={() => restore.mutate({ id: record.id })}
          >
            Restore
          </Button>
          <Tooltip label="Delete for good">
            <ActionIcon aria-label={`Delete ${record.title} for good`} onClick={() => setDoomed(record)}>
              <Trash2Icon />
            </ActionIcon>
          </Tooltip>
        </>
      }
    />
  );
  return (
    <Page title="Trash" width="full" toolbar={retention}>
      <RecordList query={trash} row={row} empty={<Empty icon={Trash2Icon} title="The trash is empty" />} />
      {doomed && (
        <Confirm
          title="Delete for good?"
          verb="Delete for good"
          onConfirm={() => purge.mutate({ id: doomed.id })}
          onClose={() => setDoomed(undefined)}
        >
          “{doomed.title}”{doomed.kind === "project" && ", your records in it"} and its history will be gone. This
          cannot be undone.
        </Confirm>
      )}
    </Page>
  );
}
