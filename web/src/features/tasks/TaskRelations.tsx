import { ActionIcon } from "@mantine/core";
import { XIcon } from "lucide-react";

import { useWrite } from "@/api/queries";
import { NewButton } from "@/records/NewButton";
import { RecordPicker } from "@/records/RecordPicker";
import { Rows } from "@/records/RecordRow";
import { canEdit } from "@/records/roles";
import { Section } from "@/ui/Section";

import type { Task } from "./labels";
import { ReferenceRow } from "./TaskRow";

export default function TaskRelations({ record }: { record: Task }) {
  const update = useWrite("PATCH /api/tasks/{id}");
  const editable = canEdit(record);
  const blockers = record.blockers.map(({ id }) => id);
  const setBlockers = (blocked_by: number[]) => update.mutate({ id: record.id, version: record.version, blocked_by });
  const addBlocker = (
    <RecordPicker
      key={record.version}
      size="xs"
      w={190}
      kind="task"
      aria-label="Add a blocker"
      placeholder="Add a blocker…"
      value={null}
      onChange={(id) => id && setBlockers([...blockers, id])}
    />
  );
  const removal = ({ id, title }: Task["blockers"][number]) => (
    <ActionIcon
      aria-label={`Unblock from ${title}`}
      onClick={() => setBlockers(blockers.filter((other) => other !== id))}
    >
      <XIcon />
    </ActionIcon>
  );
  const asSubtask = { parent_id: record.id, project_id: record.project_id ?? undefined };
  const parts = [
    { title: "Blocked by", tasks: record.blockers, add: addBlocker, remove: removal },
    { title: "Blocks", tasks: record.blocks },
    { title: "Subtasks", tasks: record.subtasks, add: <NewButton kind="task" variant="default" values={asSubtask} /> },
  ];
  return parts.map(
    ({ title, tasks, add, remove }) =>
      (tasks.length > 0 || (editable && add)) && (
        <Section key={title} title={title} actions={editable && add}>
          {tasks.length > 0 && (
            <Rows framed>
              {tasks.map((task) => (
                <ReferenceRow key={task.id} task={task} trailing={editable && remove?.(task)} />
              ))}
            </Rows>
          )}
        </Section>
      ),
  );
}
