import type { Schemas } from "@/api/client";
import { RecordLink } from "@/records/RecordLink";
import { Property } from "@/ui/Property";

import { STATUSES } from "./MilestoneRow";

export default function MilestoneProperties({ record }: { record: Schemas["Milestone"] }) {
  return (
    <>
      <Property label="Status">{STATUSES[record.status].label}</Property>
      {record.next_step && (
        <Property label="Next step">
          <RecordLink id={record.next_step.id} />
        </Property>
      )}
    </>
  );
}
