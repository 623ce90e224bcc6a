import { Anchor, Stack } from "@mantine/core";
import { Link } from "@tanstack/react-router";

import { useApi } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { Section } from "@/ui/Section";

import { Findings } from "./Findings";

export default function FailingSnippets({ record: { id } }: { record: AnyRecord }) {
  const snippets = useApi("GET /api/design-systems/{id}/failing-snippets", { id }).data?.items;
  if (!snippets?.length) return null;
  return (
    <Section title="Snippets that fail the check">
      <Stack gap="sm">
        {snippets.map(({ id, title, findings, total }) => (
          <div key={id}>
            <Anchor size="sm" component={Link} to={`/snippets/${id}`}>
              {title}
            </Anchor>
            <Findings findings={findings} total={total} />
          </div>
        ))}
      </Stack>
    </Section>
  );
}
