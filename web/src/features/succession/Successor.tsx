import { Alert, Button, Group, Modal } from "@mantine/core";

import { useWrite } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { useUrlState } from "@/app/url";
import { RecordLink } from "@/records/RecordLink";
import { RecordPicker } from "@/records/RecordPicker";
import { canEdit } from "@/records/roles";

export default function Successor({ record }: { record: AnyRecord }) {
  const [{ dialog }, setUrl] = useUrlState();
  const close = () => setUrl({ dialog: null });
  const write = useWrite("POST /api/records/{id}/supersede", { onSuccess: close });
  const supersede = (superseded_by: number | null) => write.mutate({ id: record.id, superseded_by });
  return (
    <>
      {record.superseded_by && (
        <Alert role="status" color="yellow" p="xs" px="sm" mb="lg">
          <Group justify="space-between" wrap="nowrap">
            <span>
              Superseded by <RecordLink id={record.superseded_by} />. Claude is no longer offered this one.
            </span>
            {canEdit(record) && (
              <Button variant="default" flex="none" onClick={() => supersede(null)}>
                Undo
              </Button>
            )}
          </Group>
        </Alert>
      )}
      {dialog === "supersede" && (
        <Modal opened title="Mark as superseded" onClose={close}>
          <RecordPicker
            label="Successor"
            description="This record leaves Claude’s menus, and points to the one that you choose."
            placeholder="Find a record…"
            value={null}
            onChange={(id) => id && supersede(id)}
          />
        </Modal>
      )}
    </>
  );
}
