import { Badge } from "@mantine/core";

import type { Schemas } from "@/api/client";

export type Drift = NonNullable<Schemas["Snippet"]["drift"]>;

const MARKS: Record<Drift, { label: string; color: string }> = {
  current: { label: "Current", color: "green" },
  diverged: { label: "Diverged", color: "yellow" },
  missing: { label: "Missing", color: "red" },
  unknown: { label: "Unknown", color: "gray" },
};

export const DRIFT_OPTIONS = Object.entries(MARKS).map(([value, { label }]) => ({ value, label }));

export function DriftBadge({ drift }: { drift: Drift }) {
  return <Badge color={MARKS[drift].color}>{MARKS[drift].label}</Badge>;
}
