import { ActionIcon, Group, Paper, Stack, Text } from "@mantine/core";
import { XIcon } from "lucide-react";

import { useApi, useWrite } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { RecordLink } from "@/records/RecordLink";
import { Section } from "@/ui/Section";
import { Time } from "@/ui/Time";

export default function ProjectHandoffs({ record }: { record: AnyRecord }) {
  const all = useApi("GET /api/handoffs", { project_id: record.id }).data?.items ?? [];
  const discard = useWrite("DELETE /api/handoffs/{id}");
  const latest = all.filter((handoff) => handoff === all.find(({ branch }) => branch === handoff.branch)).slice(0, 3);
  if (latest.length === 0) return null;
  return (
    <Section title="Where Claude left off" description="Only you see this.">
      <Stack gap="xs">
        {latest.map(({ id, branch, task, answer, summary, updated_at }) => (
          <Paper key={id} withBorder radius="lg" px="sm" py="xs">
            <Group justify="space-between" wrap="nowrap">
              <Text size="xs" c="dimmed">
                <Time at={updated_at} /> {branch && `on ${branch}`}
                {task && (
                  <>
                    , holding <RecordLink id={task.id} />
                  </>
                )}
              </Text>
              <ActionIcon aria-label="Discard this handoff" onClick={() => discard.mutate({ id })}>
                <XIcon />
              </ActionIcon>
            </Group>
            <Text size="sm" style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
              {[answer, summary].filter(Boolean).join("\n\n")}
            </Text>
          </Paper>
        ))}
      </Stack>
    </Section>
  );
}
