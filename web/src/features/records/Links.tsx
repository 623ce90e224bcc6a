import { ActionIcon, Anchor, Center, Group, Tooltip } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { PlusIcon, XIcon } from "lucide-react";
import { useState, type ReactNode } from "react";

import { useApi, useWrite } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { recordPath } from "@/app/registry";
import { KindIcon } from "@/records/KindIcon";
import { RecordPicker } from "@/records/RecordPicker";
import type { Listed } from "@/records/RecordRow";
import { canEdit } from "@/records/roles";
import { Section } from "@/ui/Section";

export default function Links({ record }: { record: AnyRecord }) {
  const { id } = record;
  const { backlinks = [], related = [] } = useApi("GET /api/records/{id}/links", { id }).data ?? {};
  const [adding, setAdding] = useState(false);
  const link = useWrite("POST /api/records/{id}/links", { onSuccess: () => setAdding(false) });
  const unlink = useWrite("DELETE /api/records/{id}/links/{target_id}");
  const editable = canEdit(record);
  const add = editable && (
    <Tooltip label="Relate a record">
      <ActionIcon size="sm" aria-label="Relate a record" onClick={() => setAdding(!adding)}>
        <PlusIcon size={14} />
      </ActionIcon>
    </Tooltip>
  );
  return (
    <>
      {backlinks.length > 0 && (
        <Section title="Backlinks">
          {backlinks.map((source) => (
            <Linked key={source.id} record={source} />
          ))}
        </Section>
      )}
      {(editable || related.length > 0) && (
        <Section title="Related" actions={add}>
          {related.map((other) => (
            <Linked key={other.id} record={other}>
              {editable && (
                <ActionIcon
                  size="sm"
                  aria-label={`Unlink ${other.title}`}
                  onClick={() => unlink.mutate({ id, target_id: other.id })}
                >
                  <XIcon size={13} />
                </ActionIcon>
              )}
            </Linked>
          ))}
          {adding && (
            <RecordPicker
              size="xs"
              aria-label="Record to relate"
              placeholder="Find a record…"
              autoFocus
              defaultDropdownOpened
              value={null}
              onChange={(target_id) => target_id && link.mutate({ id, target_id })}
            />
          )}
        </Section>
      )}
    </>
  );
}

function Linked({ record, children }: { record: Listed; children?: ReactNode }) {
  return (
    <Group gap={8} wrap="nowrap" align="flex-start" py={4}>
      <Center h={19}>
        <KindIcon kind={record.kind} />
      </Center>
      <Anchor
        component={Link}
        to={recordPath(record)}
        title={record.title}
        size="sm"
        c="inherit"
        flex={1}
        lineClamp={2}
      >
        {record.title}
      </Anchor>
      {children}
    </Group>
  );
}
