import { Badge, Group, Progress, Text } from "@mantine/core";

import type { Schemas } from "@/api/client";

export type Status = Schemas["ShapeSummary"]["status"];
type Counts = Record<Status | "shapes", number>;

export const STATUSES: Record<Status, { label: string; color: string }> = {
  instance: { label: "Instance", color: "green" },
  variant: { label: "Variant", color: "violet" },
  one_off: { label: "One-off", color: "blue" },
  unclassified: { label: "Unclassified", color: "gray" },
};
const CLASSIFIED = ["instance", "variant", "one_off"] as const;

export function StatusBadge({ shape }: { shape: Schemas["ShapeSummary"] }) {
  const { label, color } = STATUSES[shape.status];
  return shape.needs_review ? (
    <Badge color="yellow">Review {label.toLowerCase()}</Badge>
  ) : (
    <Badge color={color}>{label}</Badge>
  );
}

/** The share of shapes that are classified. */
export function CoverageBar({ counts }: { counts: Counts }) {
  const classified = counts.shapes - counts.unclassified;
  return (
    <Group gap="xs" wrap="nowrap">
      <Progress.Root flex={1} miw={60} aria-hidden>
        {CLASSIFIED.map((status) => (
          <Progress.Section
            key={status}
            value={(100 * counts[status]) / counts.shapes}
            color={STATUSES[status].color}
            withAria={false}
          />
        ))}
      </Progress.Root>
      <Text size="xs" c="dimmed" miw={64} ta="right" flex="none">
        {classified.toLocaleString()} of {counts.shapes.toLocaleString()}
      </Text>
    </Group>
  );
}
