import type { Schemas } from "@/api/client";
import { RecordLink } from "@/records/RecordLink";
import { Property } from "@/ui/Property";

export default function IdeaProperties({ record }: { record: Schemas["Idea"] }) {
  return (
    <>
      {record.retired && <Property label="Status">Retired</Property>}
      <Property label="Platforms">{record.platforms.join(", ") || "None"}</Property>
      {record.exemplar_id && (
        <Property label="Exemplar">
          <RecordLink id={record.exemplar_id} />
        </Property>
      )}
      {record.source_id && (
        <Property label="From">
          <RecordLink id={record.source_id} />
        </Property>
      )}
    </>
  );
}
