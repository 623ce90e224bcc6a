import { useMutation } from "@tanstack/react-query";
import { FlagIcon } from "lucide-react";

import { api, type Schemas } from "@/api/client";
import { refresh, showError, useApi } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { NewButton } from "@/records/NewButton";
import { RecordList } from "@/records/RecordList";
import { canEdit } from "@/records/roles";
import { Section } from "@/ui/Section";
import { Empty } from "@/ui/states";

import { MilestoneRow } from "./MilestoneRow";
import { Reorder } from "./Reorder";

export default function ProjectMilestones({ record }: { record: AnyRecord }) {
  const inProject = { project_id: record.id };
  const milestones = useApi("GET /api/projects/{project_id}/milestones", { ...inProject, limit: 200 });
  const reorder = useMutation({
    mutationFn: async (moved: Schemas["MilestoneSummary"][]) => {
      for (const [order_index, { id, order_index: before }] of moved.entries()) {
        if (before === order_index) continue;
        await api("PATCH /api/projects/{project_id}/milestones/{id}", { ...inProject, id, order_index });
      }
    },
    onError: showError,
    onSettled: refresh,
  });
  const none = (
    <Empty icon={FlagIcon} title="No milestones yet">
      A milestone is a plan: a goal, an approach, and steps in order.
    </Empty>
  );
  return (
    <Section
      title="Milestones"
      actions={canEdit(record) && <NewButton kind="milestone" variant="default" values={inProject} />}
    >
      <RecordList
        query={milestones}
        framed
        empty={none}
        row={(milestone) => (
          <MilestoneRow milestone={milestone}>
            {canEdit(record) && (
              <Reorder items={milestones.data?.items ?? []} item={milestone} onReorder={reorder.mutate} />
            )}
          </MilestoneRow>
        )}
      />
    </Section>
  );
}
