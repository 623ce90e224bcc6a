import { Badge, Group } from "@mantine/core";

import type { Schemas } from "@/api/client";

export function RuleBadges({ rule }: { rule: Pick<Schemas["Rule"], "preference" | "hold" | "lapses_on"> }) {
  const hasLapsed = rule.lapses_on !== null && new Date(rule.lapses_on) <= new Date();
  const labels = [rule.preference && "Preference", rule.hold && "Holds once", hasLapsed && "Lapsed"];
  return (
    <Group gap={4}>
      {labels.filter(Boolean).map((label) => (
        <Badge key={String(label)} variant="default">
          {label}
        </Badge>
      ))}
    </Group>
  );
}
