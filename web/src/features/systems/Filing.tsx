import { useWrite } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { canEdit } from "@/records/roles";

import { SystemsPicker } from "./SystemsPicker";

export default function Filing({ record }: { record: AnyRecord }) {
  const file = useWrite("POST /api/records/{id}/systems");
  if (record.kind === "project" || record.kind === "system") return null;
  return (
    <SystemsPicker
      projectId={record.project_id}
      readOnly={!canEdit(record)}
      value={file.isPending ? file.variables.system_ids : record.systems.map(({ id }) => id)}
      onChange={(system_ids) => file.mutate({ id: record.id, system_ids })}
    />
  );
}
