import { Button, Group, Text, TextInput } from "@mantine/core";
import { useState } from "react";

import type { Schemas } from "@/api/client";
import { useWrite } from "@/api/queries";
import { Property } from "@/ui/Property";
import { Section } from "@/ui/Section";
import { Time } from "@/ui/Time";

const OUTCOMES = { holds: "Still holds", lapsed: "Has lapsed", unclear: "Unclear" } as const;

export default function Verification({ record }: { record: Schemas["Rule"] }) {
  if (!(record.verify_with || record.lapses_when || record.lapses_on || record.checks.length)) return null;
  return (
    <Section title="Verification">
      <Conditions rule={record} />
      {record.checks.map(({ outcome, note, created_at }, index) => (
        <Text key={index} size="sm" py={2}>
          <Text span inherit c="dimmed">
            <Time at={created_at} />
          </Text>{" "}
          {OUTCOMES[outcome]}
          {note && `: ${note}`}
        </Text>
      ))}
      {record.role !== "viewer" && <CheckForm id={record.id} />}
    </Section>
  );
}

export function Conditions({ rule }: { rule: Pick<Schemas["Rule"], "verify_with" | "lapses_when" | "lapses_on"> }) {
  return (
    <>
      {rule.verify_with && <Property label="Check">{rule.verify_with}</Property>}
      {rule.lapses_when && <Property label="Lapses if">{rule.lapses_when}</Property>}
      {rule.lapses_on && <Property label="Lapses on">{rule.lapses_on}</Property>}
    </>
  );
}

export function CheckForm({ id }: { id: number }) {
  const [note, setNote] = useState("");
  const check = useWrite("POST /api/rules/{id}/checks", { done: "Outcome recorded.", onSuccess: () => setNote("") });
  return (
    <Group gap="xs" mt="xs">
      <TextInput
        flex="1 1 220px"
        size="xs"
        aria-label="What the check showed"
        placeholder="What the check showed"
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
      {(["holds", "lapsed", "unclear"] as const).map((outcome) => (
        <Button key={outcome} variant="default" onClick={() => check.mutate({ id, outcome, note })}>
          {OUTCOMES[outcome]}
        </Button>
      ))}
    </Group>
  );
}
