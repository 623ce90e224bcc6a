import { CircleCheckIcon, CircleDotIcon, CircleIcon, CircleXIcon } from "lucide-react";

import type { Schemas } from "@/api/client";

export type Task = Schemas["Task"];
export type TaskSummary = Schemas["TaskSummary"];
export type Status = Task["status"];

export const STATUSES = {
  todo: { label: "To do", icon: CircleIcon, color: "gray" },
  in_progress: { label: "In progress", icon: CircleDotIcon, color: "yellow" },
  done: { label: "Done", icon: CircleCheckIcon, color: "teal" },
  cancelled: { label: "Cancelled", icon: CircleXIcon, color: "gray" },
};
export const PRIORITIES = {
  urgent: { label: "Urgent", color: "red" },
  high: { label: "High", color: "orange" },
  medium: { label: "Medium", color: "gray" },
  low: { label: "Low", color: "gray" },
};
export const SORTS = { work: { label: "Work" }, issue: { label: "Issue" }, spike: { label: "Spike" } };

export function options(labels: Record<string, { label: string }>) {
  return Object.entries(labels).map(([value, { label }]) => ({ value, label }));
}

export const isOpen = ({ status }: { status: Status }) => status === "todo" || status === "in_progress";

export function StatusIcon({ status }: { status: Status }) {
  const { icon: Icon, color, label } = STATUSES[status];
  return <Icon role="img" aria-label={label} color={`var(--mantine-color-${color}-6)`} />;
}
