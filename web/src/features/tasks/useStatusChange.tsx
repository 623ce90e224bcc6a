import { Button, Group, Modal, Textarea } from "@mantine/core";
import { useState } from "react";

import { useWrite } from "@/api/queries";

import type { Status, TaskSummary } from "./labels";

type Changing = Pick<TaskSummary, "id" | "title" | "status" | "task_kind"> & { answer?: string };

/** Changes a task's status. A spike is first asked for its answer, so render `dialog`. */
export function useStatusChange() {
  const [spike, setSpike] = useState<Changing>();
  const [answer, setAnswer] = useState("");
  const write = useWrite("PATCH /api/tasks/{id}/status", { onSuccess: () => setSpike(undefined) });
  const change = (task: Changing, status: Status) => {
    if (status === task.status) return;
    if (status !== "done" || task.task_kind !== "spike" || task.answer) return write.mutate({ id: task.id, status });
    setAnswer("");
    setSpike(task);
  };
  const dialog = spike && (
    <Modal opened title={spike.title} onClose={() => setSpike(undefined)}>
      <Textarea
        label="Answer"
        description="A spike closes with its answer."
        autosize
        minRows={3}
        maxLength={4000}
        data-autofocus
        value={answer}
        onChange={(event) => setAnswer(event.target.value)}
      />
      <Group justify="flex-end" mt="md">
        <Button disabled={!answer.trim()} onClick={() => write.mutate({ id: spike.id, status: "done", answer })}>
          Close the spike
        </Button>
      </Group>
    </Modal>
  );
  return { change, dialog };
}
