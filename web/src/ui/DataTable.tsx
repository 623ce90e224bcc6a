import { Table, VisuallyHidden } from "@mantine/core";
import type { ReactNode } from "react";

interface Props<Row> {
  label: string;
  rows: Row[];
  /** Each heading, with what its cells show. The heading "Actions" is only read out. */
  columns: Record<string, (row: Row) => ReactNode>;
}

/** A dense table that scrolls sideways where it does not fit. */
export function DataTable<Row>({ label, rows, columns }: Props<Row>) {
  const entries = Object.entries(columns);
  return (
    <div role="region" aria-label={label} tabIndex={0} style={{ overflowX: "auto", position: "relative" }}>
      <Table fz="sm" verticalSpacing={6} miw={entries.length * 110}>
        <Table.Thead>
          <Table.Tr>
            {entries.map(([heading]) => (
              <Table.Th key={heading} fw={500} fz="xs" c="dimmed">
                {heading === "Actions" ? <VisuallyHidden>{heading}</VisuallyHidden> : heading}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row, index) => (
            <Table.Tr key={index}>
              {entries.map(([heading, cell]) => (
                <Table.Td key={heading} ta={heading === "Actions" ? "right" : undefined}>
                  {cell(row)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}
