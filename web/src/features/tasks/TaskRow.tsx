import { Badge, Group } from "@mantine/core";
import { LockIcon, RepeatIcon } from "lucide-react";
import type { ReactNode } from "react";

import type { Schemas } from "@/api/client";
import { RecordRow } from "@/records/RecordRow";

import { showDay, useToday } from "./days";
import { isOpen, PRIORITIES, SORTS, StatusIcon, type TaskSummary } from "./labels";

export function TaskBadges({ task }: { task: TaskSummary }) {
  const today = useToday();
  const { priority, due_date, claim } = task;
  return (
    <>
      {task.task_kind !== "work" && <Badge color="violet">{SORTS[task.task_kind].label}</Badge>}
      {priority && <Badge color={PRIORITIES[priority].color}>{PRIORITIES[priority].label}</Badge>}
      {task.blocked && isOpen(task) && <Badge color="red">Blocked</Badge>}
      {claim && (
        <Badge color="yellow" leftSection={<LockIcon size={10} />}>
          Held by {claim.holder}
        </Badge>
      )}
      {due_date && <Badge color={isOpen(task) && due_date < today ? "red" : "gray"}>{showDay(due_date, today)}</Badge>}
      {task.recurrence && <RepeatIcon size={13} role="img" aria-label="Repeats" />}
    </>
  );
}

export function TaskRow({ task, inProject }: { task: TaskSummary; inProject?: boolean }) {
  const badges = (
    <Group gap={4} justify="flex-end" maw="30vw">
      <TaskBadges task={task} />
    </Group>
  );
  const record = inProject ? { ...task, project: null, tags: [] } : task;
  return <RecordRow record={record} icon={<StatusIcon status={task.status} />} trailing={badges} />;
}

export function ReferenceRow({ task, trailing }: { task: Schemas["TaskReference"]; trailing?: ReactNode }) {
  return (
    <RecordRow record={{ ...task, kind: "task" }} icon={<StatusIcon status={task.status} />} trailing={trailing} />
  );
}
