import { Button, Group, Stack, Text } from "@mantine/core";
import { useState } from "react";

import type { Schemas } from "@/api/client";
import { useWrite } from "@/api/queries";
import { RecordPicker } from "@/records/RecordPicker";
import { canEdit } from "@/records/roles";
import { Section } from "@/ui/Section";
import { Time } from "@/ui/Time";

import { useMerge } from "./useMerge";

export default function MergeHistory({ record }: { record: Schemas["Snippet"] }) {
  const [source, setSource] = useState<number | null>(null);
  const merge = useMerge();
  const undo = useWrite("POST /api/records/{id}/restore", { done: "That snippet is on its own again." });
  const editable = canEdit(record);
  if (!editable && record.merged_from.length === 0) return null;
  return (
    <Section title="Merged from">
      <Stack gap="xs">
        {record.merged_from.map(({ id, title, merged_at }, index) => (
          <Group key={index} gap="xs" justify="space-between" wrap="nowrap">
            <Text size="sm" miw={0} style={{ overflowWrap: "anywhere" }}>
              {title}{" "}
              <Text span size="xs" c="dimmed">
                <Time at={merged_at} />
              </Text>
            </Text>
            {editable && id && (
              <Button
                variant="subtle"
                flex="none"
                aria-label={`Undo the merge of ${title}`}
                onClick={() => undo.mutate({ id })}
              >
                Undo
              </Button>
            )}
          </Group>
        ))}
        {editable && (
          <RecordPicker
            kind="snippet"
            size="xs"
            aria-label="Snippet to merge"
            placeholder="Merge another into this…"
            value={source}
            onChange={setSource}
          />
        )}
        {source && (
          <Button
            loading={merge.isPending}
            onClick={() => merge.mutate({ id: record.id, source_ids: [source] }, { onSuccess: () => setSource(null) })}
          >
            Merge, and trash the other
          </Button>
        )}
      </Stack>
    </Section>
  );
}
