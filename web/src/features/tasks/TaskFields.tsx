import { Autocomplete, NumberInput, Select, SimpleGrid, Textarea, TextInput } from "@mantine/core";

import type { RecordFormState } from "@/app/feature";
import { RecordPicker } from "@/records/RecordPicker";

import { options, PRIORITIES, SORTS, type Task } from "./labels";

type Pointer = "milestone_id" | "parent_id" | "caused_by_id";
type Own = Pick<Task, "task_kind" | "priority" | "due_date" | "recurrence" | "time_limit_minutes" | "answer" | Pointer>;

const SCHEDULES = ["daily", "weekly", "monthly", "yearly", "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"];

export default function TaskFields({ form, record }: { form: RecordFormState<Own>; record?: Task }) {
  const { task_kind, due_date, recurrence, time_limit_minutes, project_id } = form.values;
  const picker = (name: Pointer, label: string, kind: string) => (
    <RecordPicker
      label={label}
      placeholder="None"
      kind={kind}
      projectId={project_id}
      value={form.values[name]}
      onChange={(id) => form.setFieldValue(name, id)}
    />
  );
  return (
    <>
      <SimpleGrid cols={{ base: 2, sm: 3 }} spacing="sm" my="xs">
        <Select label="Kind" data={options(SORTS)} allowDeselect={false} {...form.getInputProps("task_kind")} />
        <Select label="Priority" placeholder="None" data={options(PRIORITIES)} {...form.getInputProps("priority")} />
        <TextInput
          type="date"
          label="Due"
          value={due_date ?? ""}
          onChange={(event) => form.setFieldValue("due_date", event.target.value || null)}
        />
        {picker("milestone_id", "Milestone", "milestone")}
        {picker("parent_id", "Parent task", "task")}
        <Autocomplete
          label="Repeats"
          placeholder="Never"
          data={SCHEDULES}
          value={recurrence ?? ""}
          onChange={(schedule) => form.setFieldValue("recurrence", schedule || null)}
        />
        {task_kind === "issue" && picker("caused_by_id", "Caused by", "task")}
        {task_kind === "spike" && (
          <NumberInput
            label="Time limit"
            suffix=" min"
            min={1}
            allowDecimal={false}
            value={time_limit_minutes ?? ""}
            onChange={(minutes) => form.setFieldValue("time_limit_minutes", Number(minutes) || null)}
          />
        )}
      </SimpleGrid>
      {task_kind === "spike" && record && <Textarea label="Answer" autosize {...form.getInputProps("answer")} />}
    </>
  );
}
