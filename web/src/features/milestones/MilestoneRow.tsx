import { Badge, Group, Progress, Text } from "@mantine/core";
import type { ReactNode } from "react";

import type { Schemas } from "@/api/client";
import { RecordRow } from "@/records/RecordRow";

type Milestone = Schemas["MilestoneProgress"];

export const STATUSES = { active: { label: "Active" }, done: { label: "Done" }, cancelled: { label: "Cancelled" } };

export function StepProgress({ milestone: { steps_done, step_count } }: { milestone: Milestone }) {
  return (
    <Group gap="xs" wrap="nowrap">
      <Progress w={56} size="sm" color="teal" aria-label="Steps done" value={(100 * steps_done) / (step_count || 1)} />
      <Text span size="xs" c="dimmed">
        {steps_done} of {step_count}
      </Text>
    </Group>
  );
}

export function MilestoneRow({ milestone, children }: { milestone: Milestone; children?: ReactNode }) {
  const { id, title, status, next_step } = milestone;
  const trailing = (
    <>
      {status !== "active" && <Badge color="gray">{STATUSES[status].label}</Badge>}
      <StepProgress milestone={milestone} />
      {children}
    </>
  );
  const detail = status === "active" && next_step && `Next: ${next_step.title}`;
  return <RecordRow record={{ id, title, kind: "milestone" }} detail={detail} trailing={trailing} />;
}
