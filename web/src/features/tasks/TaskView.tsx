import { Alert, Button, Group } from "@mantine/core";
import { LockIcon } from "lucide-react";

import { useWrite } from "@/api/queries";
import { Markdown } from "@/markdown/Markdown";
import { canEdit } from "@/records/roles";
import { Section } from "@/ui/Section";
import { Time } from "@/ui/Time";

import type { Task } from "./labels";

export default function TaskView({ record }: { record: Task }) {
  const release = useWrite("DELETE /api/tasks/{id}/claim", { done: "The task is free again." });
  return (
    <>
      {record.claim && (
        <Alert role="status" color="yellow" p="xs" px="sm">
          <Group gap="xs" wrap="nowrap">
            <LockIcon style={{ flex: "none" }} />
            <span style={{ flex: 1 }}>
              A Claude session of {record.claim.holder} claimed this task <Time at={record.claim.since} />.
            </span>
            {canEdit(record) && (
              <Button variant="default" flex="none" onClick={() => release.mutate({ id: record.id })}>
                Release
              </Button>
            )}
          </Group>
        </Alert>
      )}
      {record.answer && (
        <Section title="Answer">
          <Markdown>{record.answer}</Markdown>
        </Section>
      )}
    </>
  );
}
