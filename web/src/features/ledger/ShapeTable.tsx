import { Button, Checkbox, Group, Select, Stack, Table } from "@mantine/core";
import { useState } from "react";

import type { Args } from "@/api/client";
import { useApi } from "@/api/queries";
import { useUrlState } from "@/app/url";
import { NoMatches, SearchField } from "@/records/RecordFilters";
import { Pager, usePaging } from "@/ui/Pager";
import { Loaded } from "@/ui/states";

import { ClassifyDialog } from "./ClassifyDialog";
import { Accounting, ShapeName } from "./ShapeCells";
import { STATUSES } from "./status";

export interface LedgerProps {
  where: { project_id: number; path: string };
  editable: boolean;
}

const FILTERS = [
  { value: "review", label: "Needs review" },
  { value: "proposed", label: "Has a proposal" },
  ...Object.entries(STATUSES).map(([value, { label }]) => ({ value, label })),
];

export function ShapeTable({ where, editable }: LedgerProps) {
  const [url, setUrl] = useUrlState();
  const status = url.status as Args<"GET /api/shapes">["status"];
  const shapes = useApi("GET /api/shapes", { ...where, status, q: url.q, ...usePaging() }, { keepPrevious: true });
  const [ticked, setTicked] = useState<number[]>([]);
  const [classifying, setClassifying] = useState(false);
  const shown = shapes.data?.items.map(({ id }) => id) ?? [];
  const chosen = shown.filter((id) => ticked.includes(id));
  const toggle = (id: number) =>
    setTicked(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id]);
  return (
    <Stack gap="xs">
      <Group gap="xs">
        <SearchField />
        <Select
          size="xs"
          w={160}
          aria-label="Status"
          placeholder="Any status"
          clearable
          data={FILTERS}
          value={status ?? null}
          onChange={(status) => setUrl({ status })}
        />
        {editable && (
          <Button disabled={chosen.length === 0} onClick={() => setClassifying(true)}>
            Classify {chosen.length || ""}
          </Button>
        )}
      </Group>
      <Loaded query={shapes}>
        {({ items, total }) =>
          total === 0 ? (
            <NoMatches />
          ) : (
            <>
              <Table layout="fixed">
                <Table.Thead>
                  <Table.Tr>
                    {editable && (
                      <Table.Th w={36}>
                        <Checkbox
                          size="xs"
                          aria-label="Select all on this page"
                          checked={chosen.length === shown.length}
                          indeterminate={chosen.length > 0 && chosen.length < shown.length}
                          onChange={() => setTicked(chosen.length > 0 ? [] : shown)}
                        />
                      </Table.Th>
                    )}
                    <Table.Th>Shape</Table.Th>
                    <Table.Th>Accounted for as</Table.Th>
                  </Table.Tr>
                </Table.Thead>
                <Table.Tbody>
                  {items.map((shape) => (
                    <Table.Tr key={shape.id}>
                      {editable && (
                        <Table.Td>
                          <Checkbox
                            size="xs"
                            aria-label={`Select ${shape.symbol}`}
                            checked={chosen.includes(shape.id)}
                            onChange={() => toggle(shape.id)}
                          />
                        </Table.Td>
                      )}
                      <Table.Td>
                        <ShapeName shape={shape} />
                      </Table.Td>
                      <Table.Td>
                        <Accounting shape={shape} />
                      </Table.Td>
                    </Table.Tr>
                  ))}
                </Table.Tbody>
              </Table>
              <Pager total={total} />
            </>
          )
        }
      </Loaded>
      {classifying && (
        <ClassifyDialog shapeIds={chosen} onDone={() => setTicked([])} onClose={() => setClassifying(false)} />
      )}
    </Stack>
  );
}
