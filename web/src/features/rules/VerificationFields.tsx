import { Group, NumberInput, Stack, Textarea, TextInput } from "@mantine/core";

import type { Schemas } from "@/api/client";
import type { RecordFormState } from "@/app/feature";
import { Section } from "@/ui/Section";

export default function VerificationFields({ form }: { form: RecordFormState<Schemas["Rule"]> }) {
  return (
    <Section title="Verification" description="Only for a rule that rests on how some tool behaves today.">
      <Stack gap="sm">
        <Textarea label="How to verify it" autosize {...form.getInputProps("verify_with")} />
        <Textarea label="It lapses when" autosize {...form.getInputProps("lapses_when")} />
        <Group grow>
          <NumberInput
            label="Days between checks"
            placeholder="90"
            min={1}
            max={3650}
            allowDecimal={false}
            value={form.values.verify_every_days ?? ""}
            onChange={(days) => form.setFieldValue("verify_every_days", Number(days) || null)}
          />
          <TextInput
            type="date"
            label="It lapses on"
            value={form.values.lapses_on ?? ""}
            onChange={({ target }) => form.setFieldValue("lapses_on", target.value || null)}
          />
        </Group>
      </Stack>
    </Section>
  );
}
