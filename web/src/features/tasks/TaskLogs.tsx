import { Button, Group, Stack, Text, Textarea } from "@mantine/core";
import { useState } from "react";

import { useApi, useWrite } from "@/api/queries";
import { Markdown } from "@/markdown/Markdown";
import { canEdit } from "@/records/roles";
import { Pager, usePaging } from "@/ui/Pager";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";
import { Time } from "@/ui/Time";

import type { Task } from "./labels";

export default function TaskLogs({ record }: { record: Task }) {
  const [content, setContent] = useState("");
  const logs = useApi("GET /api/tasks/{id}/logs", { id: record.id, ...usePaging() }, { keepPrevious: true });
  const add = useWrite("POST /api/tasks/{id}/logs", { onSuccess: () => setContent("") });
  return (
    <Section title="Work log">
      <Stack gap="md">
        {canEdit(record) && (
          <Group gap="xs" align="flex-start" wrap="nowrap">
            <Textarea
              flex={1}
              aria-label="New log"
              placeholder="What was done, and what comes next…"
              autosize
              value={content}
              onChange={(event) => setContent(event.target.value)}
            />
            <Button
              size="sm"
              variant="default"
              disabled={!content.trim()}
              loading={add.isPending}
              onClick={() => add.mutate({ id: record.id, content })}
            >
              Log
            </Button>
          </Group>
        )}
        <Loaded query={logs}>
          {({ items, total }) => (
            <>
              {items.map((log) => (
                <div key={log.id}>
                  <Text size="xs" c="dimmed">
                    {log.author ?? (log.session_id ? "Claude" : "You")} · <Time at={log.created_at} />
                  </Text>
                  <Markdown>{log.content}</Markdown>
                </div>
              ))}
              <Pager total={total} />
            </>
          )}
        </Loaded>
      </Stack>
    </Section>
  );
}
