import { Badge } from "@mantine/core";

import type { Schemas } from "@/api/client";

export type Status = Schemas["Project"]["status"];

const STATUSES: Record<Status, { label: string; color: string }> = {
  active: { label: "Active", color: "teal" },
  paused: { label: "Paused", color: "yellow" },
  done: { label: "Done", color: "ink" },
  archived: { label: "Archived", color: "gray" },
};

export const STATUS_OPTIONS = Object.entries(STATUSES).map(([value, { label }]) => ({ value, label }));

export function StatusBadge({ status }: { status: Status }) {
  return <Badge color={STATUSES[status].color}>{STATUSES[status].label}</Badge>;
}
