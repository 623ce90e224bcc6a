import { Select } from "@mantine/core";

import { RecordLink } from "@/records/RecordLink";
import { canEdit } from "@/records/roles";
import { Property } from "@/ui/Property";

import { showDay, useToday } from "./days";
import { options, PRIORITIES, SORTS, STATUSES, StatusIcon, type Status, type Task } from "./labels";
import { useStatusChange } from "./useStatusChange";

export default function TaskProperties({ record }: { record: Task }) {
  const { change, dialog } = useStatusChange();
  const today = useToday();
  const link = (label: string, id: number | null) =>
    id && (
      <Property label={label}>
        <RecordLink id={id} />
      </Property>
    );
  return (
    <>
      <Select
        aria-label="Status"
        mb="xs"
        data={options(STATUSES)}
        allowDeselect={false}
        readOnly={!canEdit(record)}
        leftSection={<StatusIcon status={record.status} />}
        value={record.status}
        onChange={(status) => change(record, status as Status)}
      />
      {dialog}
      {record.task_kind !== "work" && <Property label="Kind">{SORTS[record.task_kind].label}</Property>}
      {record.priority && <Property label="Priority">{PRIORITIES[record.priority].label}</Property>}
      {record.due_date && <Property label="Due">{showDay(record.due_date, today)}</Property>}
      {record.time_limit_minutes && <Property label="Time limit">{record.time_limit_minutes} min</Property>}
      {record.recurrence && (
        <Property label="Repeats">
          {record.recurrence}, {record.next_occurrence ? `next on ${showDay(record.next_occurrence, today)}` : "ended"}
        </Property>
      )}
      {link("Repeat of", record.occurrence_of_id)}
      {link("Milestone", record.milestone_id)}
      {link("Part of", record.parent_id)}
      {link("Caused by", record.caused_by_id)}
    </>
  );
}
