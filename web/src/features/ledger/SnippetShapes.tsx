import { Group, Stack } from "@mantine/core";

import { useApi } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { Pager, usePaging } from "@/ui/Pager";
import { Section } from "@/ui/Section";

import { ShapeName } from "./ShapeCells";
import { StatusBadge } from "./status";

export default function SnippetShapes({ record }: { record: AnyRecord }) {
  const shapes = useApi("GET /api/shapes", { snippet_id: record.id, ...usePaging() }, { keepPrevious: true }).data;
  if (!shapes?.total) return null;
  return (
    <Section title="Instances and variants">
      <Stack gap="xs">
        {shapes.items.map((shape) => (
          <Group key={shape.id} justify="space-between">
            <ShapeName shape={shape} />
            <Group gap="xs" fz="xs" c="dimmed">
              {shape.reason}
              <StatusBadge shape={shape} />
            </Group>
          </Group>
        ))}
      </Stack>
      <Pager total={shapes.total} />
    </Section>
  );
}
