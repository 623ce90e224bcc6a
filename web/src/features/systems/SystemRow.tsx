import { Badge } from "@mantine/core";

import type { Schemas } from "@/api/client";
import { RecordRow } from "@/records/RecordRow";

export function SystemRow({ system, inProject }: { system: Schemas["SystemSummary"]; inProject?: boolean }) {
  const { record_count, area } = system;
  return (
    <RecordRow
      record={{ ...system, project: inProject ? null : system.project, updated_at: undefined }}
      detail={`${record_count.toLocaleString()} ${record_count === 1 ? "record" : "records"}`}
      trailing={area && <Badge color="cyan">{area}</Badge>}
    />
  );
}
