import { Button, Group, Paper, SimpleGrid, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";

import { api, type Schemas } from "@/api/client";
import { refresh, showError, useApi } from "@/api/queries";
import { Pager, usePaging } from "@/ui/Pager";
import { Empty, Loaded } from "@/ui/states";

import { ClassifyDialog } from "./ClassifyDialog";
import { ShapeName } from "./ShapeCells";
import type { LedgerProps } from "./ShapeTable";

export function Candidates(props: LedgerProps) {
  return (
    <Loaded query={useApi("GET /api/shapes/candidates", { ...props.where, ...usePaging() })}>
      {({ items, total }) => (
        <Stack>
          {total === 0 && (
            <Empty title="No look-alikes">
              Unclassified shapes that repeat one another, and match no snippet, show up here.
            </Empty>
          )}
          {items.map((candidate) => (
            <Candidate key={candidate.shapes[0]?.id} candidate={candidate} {...props} />
          ))}
          <Pager total={total} />
        </Stack>
      )}
    </Loaded>
  );
}

function Candidate({
  candidate: { count, shapes },
  where,
  editable,
}: LedgerProps & { candidate: Schemas["Candidate"] }) {
  const navigate = useNavigate();
  const [classifying, setClassifying] = useState(false);
  const record = useMutation({
    mutationFn: async () => {
      const { repository, path, symbol, code } = await api("GET /api/shapes/{id}", { id: shapes[0]?.id ?? 0 });
      const locations = [{ repo: repository.split("/").at(-1), path, symbol }];
      return api("POST /api/snippets", { title: symbol, code, locations, project_id: where.project_id });
    },
    onSuccess: ({ id }) => navigate({ to: `/snippets/${id}/edit` }).then(refresh),
    onError: showError,
  });
  return (
    <Paper withBorder p="sm">
      <Group justify="space-between" mb="xs">
        <Text size="sm" fw={550}>
          {count} look alike
        </Text>
        {editable && (
          <Group gap="xs">
            <Button variant="default" onClick={() => setClassifying(true)}>
              Classify
            </Button>
            <Button variant="default" loading={record.isPending} onClick={() => record.mutate()}>
              Make the first a snippet
            </Button>
          </Group>
        )}
      </Group>
      <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }} spacing="xs">
        {shapes.map((shape) => (
          <ShapeName key={shape.id} shape={shape} />
        ))}
      </SimpleGrid>
      {classifying && <ClassifyDialog shapeIds={shapes.map(({ id }) => id)} onClose={() => setClassifying(false)} />}
    </Paper>
  );
}
