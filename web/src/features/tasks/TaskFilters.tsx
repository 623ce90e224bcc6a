import { Select } from "@mantine/core";

import { useUrlState } from "@/app/url";
import { RecordFilters, useRecordFilters } from "@/records/RecordFilters";
import { RecordPicker } from "@/records/RecordPicker";

import { daysAfter, useToday } from "./days";
import { options, PRIORITIES, SORTS, STATUSES, type Status, type Task } from "./labels";

const DUE = { "-1": { label: "Overdue" }, "0": { label: "Due by today" }, "7": { label: "Due in a week" } };
const STATES = { open: { label: "Open" }, ready: { label: "Ready" }, ...STATUSES };

export function useTaskFilters() {
  const [url] = useUrlState();
  const { args, filtered } = useRecordFilters();
  const today = useToday();
  const own = {
    status: url.status === "ready" ? undefined : (url.status as Status | "open" | undefined),
    ready: url.status === "ready" || undefined,
    priority: url.priority as Task["priority"],
    task_kind: url.task_kind as Task["task_kind"],
    milestone_id: Number(url.milestone_id) || undefined,
    due_before: url.due && url.due in DUE ? daysAfter(today, Number(url.due)) : undefined,
  };
  return { args: { ...args, ...own }, filtered: filtered || Object.values(own).some(Boolean) };
}

export function TaskFilters({ noStatus }: { noStatus: boolean }) {
  const [url, setUrl] = useUrlState();
  const choice = (name: string, label: string, labels: Record<string, { label: string }>) => (
    <Select
      size="xs"
      w={108}
      aria-label={label}
      placeholder={label}
      clearable
      data={options(labels)}
      value={url[name] ?? null}
      onChange={(value) => setUrl({ [name]: value })}
    />
  );
  return (
    <RecordFilters>
      {!noStatus && choice("status", "Status", STATES)}
      {choice("priority", "Priority", PRIORITIES)}
      {choice("task_kind", "Kind", SORTS)}
      {choice("due", "Due", DUE)}
      <RecordPicker
        size="xs"
        w={140}
        kind="milestone"
        aria-label="Milestone"
        placeholder="Milestone"
        projectId={Number(url.project_id) || undefined}
        value={Number(url.milestone_id) || null}
        onChange={(milestone_id) => setUrl({ milestone_id })}
      />
    </RecordFilters>
  );
}
