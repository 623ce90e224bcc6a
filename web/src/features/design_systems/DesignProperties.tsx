import type { Schemas } from "@/api/client";
import { RecordLink } from "@/records/RecordLink";
import { Property } from "@/ui/Property";

import { Downloads } from "./Downloads";

export default function DesignProperties({ record }: { record: Schemas["DesignSystem"] }) {
  return (
    <>
      {record.has_parent && (
        <Property label="Extends">
          {record.parent_id ? <RecordLink id={record.parent_id} /> : "A system that you cannot open"}
        </Property>
      )}
      <Property label="Export">
        <Downloads id={record.id} />
      </Property>
    </>
  );
}
