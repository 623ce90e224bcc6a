import { Button, Group, Modal, SimpleGrid, Stack, Text, Textarea } from "@mantine/core";
import { useState } from "react";

import { Section } from "@/ui/Section";

import { Changes } from "./Changes";
import type { Values } from "./drafts";
import { mergeValues } from "./merge";

interface Props {
  base: Values;
  mine: Values;
  theirs: Values;
  editor: string;
  onSave: (values: Values) => void;
  onClose: () => void;
}

export function Conflict({ base, mine, theirs, editor, onSave, onClose }: Props) {
  const [merged, setMerged] = useState(() => mergeValues(base, mine, theirs));
  return (
    <Modal opened onClose={onClose} title="This changed while you were editing" size={1040}>
      <Stack gap="lg">
        <Text size="sm" c="dimmed">
          Your changes are not saved yet. Whichever way you save them, the other version stays in the history.
        </Text>
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          <Section title="Your changes">
            <Changes before={base} after={mine} />
          </Section>
          <Section title={`Saved meanwhile by ${editor}`}>
            <Changes before={base} after={theirs} />
          </Section>
        </SimpleGrid>
        <Textarea
          label="Both together"
          description="Where you both wrote in one place, both passages are kept. You can tidy it here."
          autosize
          minRows={4}
          maxRows={12}
          styles={{ input: { fontFamily: "var(--mantine-font-family-monospace)", fontSize: 12 } }}
          value={merged.body}
          onChange={(event) => setMerged({ ...merged, body: event.target.value })}
        />
        <Group justify="flex-end" gap="xs">
          <Button variant="subtle" color="gray" onClick={onClose}>
            Keep editing
          </Button>
          <Button variant="default" onClick={() => onSave(mine)}>
            Save only mine
          </Button>
          <Button onClick={() => onSave(merged)}>Save both together</Button>
        </Group>
      </Stack>
    </Modal>
  );
}
