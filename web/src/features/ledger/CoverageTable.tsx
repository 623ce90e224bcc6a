import { Table } from "@mantine/core";
import type { ReactNode } from "react";

import type { Schemas } from "@/api/client";

import { CoverageBar } from "./status";

type Counts = Omit<Schemas["FolderCoverage"], "path">;

interface Props<Row> {
  heading: string;
  rows: Row[];
  name: (row: Row) => ReactNode;
}

export function CoverageTable<Row extends Counts>({ heading, rows, name }: Props<Row>) {
  return (
    <Table>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>{heading}</Table.Th>
          <Table.Th w="45%">Classified</Table.Th>
          <Table.Th ta="right">To review</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((row, index) => (
          <Table.Tr key={index}>
            <Table.Td style={{ overflowWrap: "anywhere" }}>{name(row)}</Table.Td>
            <Table.Td>
              <CoverageBar counts={row} />
            </Table.Td>
            <Table.Td ta="right">{row.review}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
