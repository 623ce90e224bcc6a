import { Button, Group, Modal, NumberInput, Stack, Switch, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useState, type ReactNode } from "react";

import { useApi, useWrite } from "@/api/queries";
import { Pager, usePaging } from "@/ui/Pager";
import { Section } from "@/ui/Section";
import { Loaded, Problem } from "@/ui/states";
import { Time } from "@/ui/Time";

const NUMBERS = {
  characters: { label: "Budget in characters", min: 200, max: 9000, step: 100 },
  rule_threshold: { label: "Threshold for rules", min: 0, max: 2, step: 0.02 },
  record_threshold: { label: "Threshold for other records", min: 0, max: 2, step: 0.02 },
  repeat_after_minutes: { label: "Minutes before a repeat", min: 0, max: 10_000, step: 5 },
};
type NumberName = keyof typeof NUMBERS;
type Settings = { enabled: boolean } & Partial<Record<NumberName, number | null>>;

const numbersIn = (settings: Settings) =>
  (Object.keys(NUMBERS) as NumberName[]).filter((name) => typeof settings[name] === "number");

export function Tuning() {
  return (
    <Loaded query={useApi("GET /api/recall/tuning")}>
      {({ surfaces, arms }) => (
        <Stack gap="xl">
          <Section title="Surfaces" description="Where Scribe may speak. A higher threshold makes it quieter.">
            {surfaces.map(({ surface, ...settings }) => (
              <Subject key={surface} subject={surface} settings={settings}>
                {numbersIn(settings)
                  .map((name) => `${NUMBERS[name].label}: ${settings[name]}`)
                  .join(" · ")}
              </Subject>
            ))}
          </Section>
          <Section title="Arms" description="The ways in which it finds something to say.">
            {arms.map(({ arm, enabled, description }) => (
              <Subject key={arm} subject={arm} settings={{ enabled }}>
                {description}
              </Subject>
            ))}
          </Section>
          <Changes />
        </Stack>
      )}
    </Loaded>
  );
}

function Subject({ subject, settings, children }: { subject: string; settings: Settings; children: ReactNode }) {
  const [editing, setEditing] = useState(false);
  return (
    <Group py={8} wrap="nowrap" style={{ borderTop: "1px solid var(--app-line)" }}>
      <Stack gap={0} flex={1}>
        <Text size="sm" fw={550}>
          {subject} {!settings.enabled && "(off)"}
        </Text>
        <Text size="sm" c="dimmed">
          {children}
        </Text>
      </Stack>
      <Button variant="default" aria-label={`Change ${subject}`} onClick={() => setEditing(true)}>
        Change
      </Button>
      {editing && <ChangeDialog subject={subject} settings={settings} onClose={() => setEditing(false)} />}
    </Group>
  );
}

function ChangeDialog({ subject, settings, onClose }: { subject: string; settings: Settings; onClose: () => void }) {
  const form = useForm({ initialValues: { ...settings, reason: "" } });
  const save = useWrite("PATCH /api/recall/tuning", { quiet: true, onSuccess: onClose });
  const submit = form.onSubmit(({ enabled, reason, ...numbers }) => {
    const changed = numbersIn(settings).filter((name) => form.isDirty(name));
    const values = changed.map((name) => [name, String(numbers[name]) === "" ? null : Number(numbers[name])] as const);
    save.mutate({ subject, reason, enabled, ...Object.fromEntries(values) });
  });
  return (
    <Modal opened title={`Change ${subject}`} onClose={onClose}>
      <form onSubmit={submit}>
        <Stack gap="sm">
          <Switch label="On" {...form.getInputProps("enabled", { type: "checkbox" })} />
          {numbersIn(settings).map((name) => (
            <NumberInput key={name} placeholder="The default" {...NUMBERS[name]} {...form.getInputProps(name)} />
          ))}
          <TextInput
            label="Why?"
            description="The history keeps the answer."
            required
            {...form.getInputProps("reason")}
          />
          <Problem error={save.error} />
          <Button type="submit" ml="auto" loading={save.isPending}>
            Save
          </Button>
        </Stack>
      </form>
    </Modal>
  );
}

function Changes() {
  const shown = (value: unknown) => (typeof value === "boolean" ? (value ? "on" : "off") : String(value));
  return (
    <Section title="History">
      <Loaded query={useApi("GET /api/recall/tuning/changes", usePaging())}>
        {({ items, total }) => (
          <Stack gap="sm">
            {total === 0 && <Text size="sm">Everything is as it came.</Text>}
            {items.map(({ id, subject, before, after, reason, channel, created_at }) => (
              <div key={id}>
                <Text size="sm">{reason}</Text>
                <Text size="sm" c="dimmed">
                  {subject}:{" "}
                  {Object.keys(after)
                    .map((name) => `${name.replaceAll("_", " ")} ${shown(before[name])} → ${shown(after[name])}`)
                    .join(", ")}{" "}
                  · <Time at={created_at} /> {channel === "mcp" && "by Claude"}
                </Text>
              </div>
            ))}
            <Pager total={total} />
          </Stack>
        )}
      </Loaded>
    </Section>
  );
}
