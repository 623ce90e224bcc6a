import { Anchor } from "@mantine/core";
import { Link } from "@tanstack/react-router";

import { useApi } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { Section } from "@/ui/Section";

import { CoverageBar } from "./status";

export default function ProjectShapes({ record }: { record: AnyRecord }) {
  const coverage = useApi("GET /api/shapes/coverage", { project_id: record.id }).data;
  if (!coverage?.shapes) return null;
  const open = (
    <Anchor size="sm" renderRoot={(props) => <Link to={`/shapes/${record.id}`} {...props} />}>
      Open the ledger
    </Anchor>
  );
  return (
    <Section title="Shapes" actions={open}>
      <CoverageBar counts={coverage} />
    </Section>
  );
}
