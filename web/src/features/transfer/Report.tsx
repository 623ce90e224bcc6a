import { Accordion, Anchor, Button, Text } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { useState, type ReactNode } from "react";

import { kindNamed, recordPath } from "@/app/registry";
import { DataTable } from "@/ui/DataTable";

import type { Item, Outcome, Progress } from "./upload";

const OUTCOMES: Outcome[] = ["created", "updated", "unchanged", "skipped"];
const AT_A_TIME = 100;
const RECORD = {
  Record: ({ id, kind, title }: Item) =>
    id && kind ? (
      <Anchor inherit component={Link} to={recordPath({ id, kind })}>
        {title}
      </Anchor>
    ) : (
      title
    ),
  Kind: (item: Item) => kindNamed(item.kind ?? "").label,
  From: (item: Item) => item.source,
};

export function Report({ progress, isDryRun, isOver }: { progress: Progress; isDryRun: boolean; isOver: boolean }) {
  const { items, remarks } = progress;
  const that = (outcome: Outcome) => items.filter((item) => item.outcome === outcome);
  const totals = OUTCOMES.map((outcome) => `${that(outcome).length.toLocaleString()} ${outcome}`).join(", ");
  const credentials = items.flatMap(({ source, redacted }) => redacted.map((text) => ({ source, text })));
  const skipped = that("skipped").map(({ source, reason }) => ({ source, text: reason }));
  const explained = (heading: string) => ({
    From: (row: Progress["remarks"][number]) => row.source,
    [heading]: (row: Progress["remarks"][number]) => row.text,
  });
  return (
    <div>
      <Text size="sm" fw={500} role="status">
        {isDryRun ? `Dry run, so nothing was saved: ${totals}.` : `${totals}.`}
      </Text>
      {isOver && (
        <Accordion multiple mt="xs">
          <Part title="Created" rows={that("created")} columns={RECORD} />
          <Part title="Updated" rows={that("updated")} columns={RECORD} />
          <Part title="Skipped" rows={skipped} columns={explained("Why")} />
          <Part title="Remarks" rows={remarks} columns={explained("Remark")} />
          <Part title="Credentials redacted" rows={credentials} columns={explained("Credential")} />
          <Part title="Rules with no cue yet" rows={items.filter((item) => item.needs_cue)} columns={RECORD}>
            <Text size="sm" c="dimmed" mb="xs">
              These are matched only by their meaning. In Claude Code, /scribe:sharpening-rules adds cues.
            </Text>
          </Part>
        </Accordion>
      )}
    </div>
  );
}

interface PartProps<Row> {
  title: string;
  rows: Row[];
  columns: Record<string, (row: Row) => ReactNode>;
  children?: ReactNode;
}

function Part<Row>({ title, rows, columns, children }: PartProps<Row>) {
  const [shown, setShown] = useState(AT_A_TIME);
  if (rows.length === 0) return null;
  return (
    <Accordion.Item value={title.replaceAll(" ", "-")}>
      <Accordion.Control px={0}>
        <Text span size="sm">
          {title} ({rows.length.toLocaleString()})
        </Text>
      </Accordion.Control>
      <Accordion.Panel styles={{ content: { paddingInline: 0, paddingTop: 0 } }}>
        {children}
        <DataTable label={title} rows={rows.slice(0, shown)} columns={columns} />
        {rows.length > shown && (
          <Button variant="subtle" size="xs" onClick={() => setShown(shown + AT_A_TIME)}>
            Show more
          </Button>
        )}
      </Accordion.Panel>
    </Accordion.Item>
  );
}
