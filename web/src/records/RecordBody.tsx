import type { AnyRecord } from "@/app/feature";
import { Markdown } from "@/markdown/Markdown";

export function RecordBody({ record }: { record: AnyRecord }) {
  return record.body ? <Markdown>{record.body}</Markdown> : null;
}
