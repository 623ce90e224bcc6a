import { useCallback } from "react";

import { useApi } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { recordPath } from "@/app/registry";
import { Markdown } from "@/markdown/Markdown";

export function RecordBody({ record }: { record: AnyRecord }) {
  const wikilinks = useApi("GET /api/records/{id}/links", { id: record.id }).data?.wikilinks;
  const projectId = record.kind === "project" ? record.id : record.project_id;
  const resolve = useCallback(
    (target: string) => {
      const link = wikilinks?.find(({ written }) => written === target);
      if (link?.id && link.kind) {
        const href = recordPath({ id: link.id, kind: link.kind });
        return { href, title: target.startsWith("#") ? link.title : undefined };
      }
      if (!link || target.startsWith("#")) return undefined;
      const fields = new URLSearchParams({ title: target, ...(projectId && { project_id: String(projectId) }) });
      return { href: `/notes/new?${fields}`, missing: true };
    },
    [wikilinks, projectId],
  );
  const heading = `# ${record.title}\n`; // which the page has just shown
  const text = record.body.startsWith(heading) ? record.body.slice(heading.length) : record.body;
  return text ? <Markdown resolve={resolve}>{text}</Markdown> : null;
}
