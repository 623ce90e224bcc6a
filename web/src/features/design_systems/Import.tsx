import { Button, FileButton, Group, Select, Stack, Text } from "@mantine/core";
import { useRef, useState } from "react";

import { useWrite } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { canEdit } from "@/records/roles";
import { Section } from "@/ui/Section";
import { Problem } from "@/ui/states";

import type { Mode } from "./values";

const MODES = [
  { value: "light", label: "The light mode of present tokens" },
  { value: "dark", label: "The dark mode of present tokens" },
];

export default function Import({ record }: { record: AnyRecord }) {
  const [mode, setMode] = useState<Mode | null>(null);
  const reset = useRef<() => void>(null);
  const { data, error, mutate, isPending } = useWrite("POST /api/design-systems/{id}/import", { quiet: true });
  async function send(chosen: File[]) {
    const files = await Promise.all(chosen.map(async (file) => ({ name: file.name, text: await file.text() })));
    if (files.length > 0) mutate({ id: record.id, files, mode });
    reset.current?.();
  }
  return (
    <Stack>
      <Section
        title="Import tokens"
        description="From DTCG token files, with or without their resolver, or from a stylesheet's custom properties. A token replaces its namesake."
      >
        <Group align="flex-end">
          <Select
            label="Take the values as"
            placeholder="They are written"
            w={280}
            data={MODES}
            value={mode}
            onChange={(value) => setMode(value as Mode | null)}
          />
          <FileButton multiple accept=".json,.tokens,.css" resetRef={reset} onChange={(files) => void send(files)}>
            {(props) => (
              <Button {...props} loading={isPending} disabled={!canEdit(record)}>
                Choose files
              </Button>
            )}
          </FileButton>
        </Group>
      </Section>
      <Problem error={error} />
      {data && (
        <Section title={`Tokens imported: ${data.imported.toLocaleString()}`}>
          {data.unsupported.map(({ problem, names }) => (
            <Text key={problem} component="details" size="sm" py={4}>
              <summary>
                {problem} ({names.length})
              </summary>
              <Text size="xs" c="dimmed" ml="md">
                {names.join(", ")}
              </Text>
            </Text>
          ))}
        </Section>
      )}
    </Stack>
  );
}
