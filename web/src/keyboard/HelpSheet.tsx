import { Group, Modal, SimpleGrid, Text } from "@mantine/core";

import { Section } from "@/ui/Section";

import { useActiveActions } from "./actions";
import { Keys } from "./Keys";

const OPEN_ROW = { label: "Open the row", group: "General", keys: "Enter" }; // rows are links, so the browser does it

export default function HelpSheet({ onClose }: { onClose: () => void }) {
  const withKeys = [...useActiveActions().filter(({ keys }) => keys), OPEN_ROW];
  return (
    <Modal opened onClose={onClose} title="Keyboard shortcuts" size={720}>
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing={40} verticalSpacing="lg">
        {["Go to", "General", "Create", "This page"].map((group) => {
          const actions = withKeys.filter((action) => action.group === group);
          return (
            actions.length > 0 && (
              <Section key={group} title={group}>
                {actions.map(({ label, keys = "" }) => (
                  <Group key={label} justify="space-between" wrap="nowrap" py={4}>
                    <Text size="sm">{label}</Text>
                    <Keys keys={keys} />
                  </Group>
                ))}
              </Section>
            )
          );
        })}
      </SimpleGrid>
    </Modal>
  );
}
