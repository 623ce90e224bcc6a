import { Badge } from "@mantine/core";

import type { Schemas } from "@/api/client";
import { RecordRow } from "@/records/RecordRow";

type Found = Omit<Schemas["SentItem"], "opened_at"> & { opened_at?: string | null };

/** A record or a block of text, with the arm that found it and why. */
export function Finding({ found: { id, kind, title, arm, reason, score, opened_at } }: { found: Found }) {
  const detail = [reason, score !== null && `score ${score.toFixed(2)}`, opened_at && "opened"];
  return (
    <RecordRow
      record={{ id: id ?? 0, kind: kind ?? "text", title }}
      inert={id === null}
      detail={detail.filter(Boolean).join(" · ")}
      trailing={<Badge variant="default">{arm}</Badge>}
    />
  );
}
