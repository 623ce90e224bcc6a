import { CloseButton, Group, Stack } from "@mantine/core";

import type { Schemas } from "@/api/client";
import type { RecordFormState } from "@/app/feature";
import { RecordPicker } from "@/records/RecordPicker";

import { RecordLink } from "./RecordLink";

export default function LessonFields({ form }: { form: RecordFormState<Pick<Schemas["Lesson"], "rule_ids">> }) {
  const ids = form.values.rule_ids;
  return (
    <Stack gap={4} my="xs">
      <RecordPicker
        key={ids.length}
        kind="rule"
        label="Rules that it illustrates"
        placeholder="Add a rule"
        value={null}
        onChange={(id) => id && !ids.includes(id) && form.insertListItem("rule_ids", id)}
      />
      {ids.map((id, index) => (
        <Group key={id} gap={4} fz="sm">
          <RecordLink id={id} />
          <CloseButton size="sm" aria-label="Remove the rule" onClick={() => form.removeListItem("rule_ids", index)} />
        </Group>
      ))}
    </Stack>
  );
}
