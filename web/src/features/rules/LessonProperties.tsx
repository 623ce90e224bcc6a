import type { Schemas } from "@/api/client";

import { LinksProperty } from "./RecordLink";

export default function LessonProperties({ record }: { record: Schemas["Lesson"] }) {
  return <LinksProperty label="Illustrates" ids={record.rule_ids} />;
}
