import type { Kind } from "@/app/feature";
import { listPath } from "@/app/registry";

export function crumbsOf(kind: Kind, record?: { project_id: number | null; project: string | null }) {
  const list = { label: kind.plural, to: listPath(kind) };
  return record?.project ? [{ label: record.project, to: `/projects/${record.project_id}` }, list] : [list];
}
