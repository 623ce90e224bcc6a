import { Code } from "@mantine/core";

import type { Schemas } from "@/api/client";
import { DataTable } from "@/ui/DataTable";
import { Section } from "@/ui/Section";

import { useValues } from "./values";

export default function Departures({ record }: { record: Schemas["DesignSystem"] }) {
  const rows = useValues(record.id).data?.items.filter(
    ({ source_id, overrides }) => source_id === record.id && overrides,
  );
  if (!rows?.length) return null;
  return (
    <Section title={`Departures from ${record.parent ?? "its parent"}`}>
      <DataTable
        label="Departures"
        rows={rows}
        columns={{
          Token: ({ name }) => name,
          There: ({ overrides }) => <Code>{overrides}</Code>,
          Here: ({ value }) => <Code>{value}</Code>,
          Why: ({ reason }) => reason || "No reason recorded",
        }}
      />
    </Section>
  );
}
