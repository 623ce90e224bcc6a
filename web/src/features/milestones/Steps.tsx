import { TextInput } from "@mantine/core";
import { PlusIcon } from "lucide-react";
import { useState } from "react";

import type { Schemas } from "@/api/client";
import { useWrite } from "@/api/queries";
import { ReferenceRow } from "@/features/tasks/TaskRow";
import { Rows } from "@/records/RecordRow";
import { canEdit } from "@/records/roles";
import { Section } from "@/ui/Section";

import { StepProgress } from "./MilestoneRow";
import { Reorder } from "./Reorder";

export default function Steps({ record }: { record: Schemas["Milestone"] }) {
  const [title, setTitle] = useState("");
  const add = useWrite("POST /api/tasks", { onSuccess: () => setTitle("") });
  const order = useWrite("POST /api/milestones/{id}/order");
  const { id, steps } = record;
  const reorder = (moved: typeof steps) => order.mutate({ id, task_ids: moved.map((step) => step.id) });
  return (
    <Section title="Steps" actions={<StepProgress milestone={record} />}>
      {steps.length > 0 && (
        <Rows framed>
          {steps.map((step) => (
            <ReferenceRow
              key={step.id}
              task={step}
              trailing={canEdit(record) && <Reorder items={steps} item={step} onReorder={reorder} />}
            />
          ))}
        </Rows>
      )}
      {canEdit(record) && (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            if (title.trim() && !add.isPending) add.mutate({ title, milestone_id: id });
          }}
        >
          <TextInput
            mt="xs"
            aria-label="New step"
            placeholder="Add a step, and press Enter"
            maxLength={500}
            leftSection={<PlusIcon size={14} />}
            value={title}
            onChange={(event) => setTitle(event.target.value)}
          />
        </form>
      )}
    </Section>
  );
}
