import { Group, NumberInput, SegmentedControl, Stack, TextInput } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { useApi, useWrite } from "@/api/queries";
import { useUrlState } from "@/app/url";
import { DataTable } from "@/ui/DataTable";
import { Pager, usePaging } from "@/ui/Pager";
import { SaveForm } from "@/ui/SaveForm";
import { Section } from "@/ui/Section";
import { Empty, Loaded } from "@/ui/states";
import { Time } from "@/ui/Time";

const KEEP_PREVIOUS = { keepPrevious: true };

export default function LogSettings() {
  const [{ log = "Audit", q, since, until }, setUrl] = useUrlState();
  const save = useWrite("PATCH /api/settings/logs", { done: "Saved." });
  return (
    <>
      <Section title="Logs" description="None holds a secret or a record’s text.">
        <Stack gap="sm">
          <Group gap="xs">
            <SegmentedControl
              aria-label="Log"
              data={["Audit", "Errors", "Usage"]}
              value={log}
              onChange={(chosen) => setUrl({ log: chosen })}
            />
            <TextInput
              flex="1 1 140px"
              aria-label="Filter"
              placeholder="Filter"
              defaultValue={q}
              onChange={(event) => setUrl({ q: event.target.value })}
            />
            <TextInput
              type="date"
              aria-label="From"
              defaultValue={since}
              onChange={(event) => setUrl({ since: event.target.value })}
            />
            <TextInput
              type="date"
              aria-label="Until"
              defaultValue={until}
              onChange={(event) => setUrl({ until: event.target.value })}
            />
          </Group>
          {log === "Errors" ? <Errors /> : log === "Usage" ? <Usage /> : <Audit />}
        </Stack>
      </Section>
      <Section title="Retention" description="How many days each log is kept.">
        <Loaded query={useApi("GET /api/settings/logs")}>
          {(kept) => (
            <SaveForm initial={kept} write={save} onSave={(values) => save.mutate(values)}>
              {(form) => (
                <Group grow>
                  {Object.entries({ audit_days: "Audit", error_days: "Errors", usage_days: "Usage" }).map(
                    ([name, label]) => (
                      <NumberInput
                        key={name}
                        label={label}
                        min={1}
                        max={3650}
                        allowDecimal={false}
                        {...form.getInputProps(name)}
                      />
                    ),
                  )}
                </Group>
              )}
            </SaveForm>
          )}
        </Loaded>
      </Section>
    </>
  );
}

function useFilters() {
  const [{ q, since, until }] = useUrlState();
  return { q, since: since || undefined, until: until || undefined, ...usePaging() };
}

interface LogProps<Row> {
  query: UseQueryResult<{ items: Row[]; total: number }>;
  columns: Record<string, (row: Row) => ReactNode>;
}

function Log<Row>({ query, columns }: LogProps<Row>) {
  return (
    <Loaded query={query}>
      {({ items, total }) => (
        <>
          {total ? <DataTable label="Entries" rows={items} columns={columns} /> : <Empty title="No entries" />}
          <Pager total={total} />
        </>
      )}
    </Loaded>
  );
}

function Audit() {
  return (
    <Log
      query={useApi("GET /api/admin/logs/audit", useFilters(), KEEP_PREVIOUS)}
      columns={{
        When: (entry) => <Time at={entry.created_at} />,
        Who: (entry) => entry.user_name,
        Action: (entry) => entry.action,
        Through: (entry) => entry.channel,
        Detail: (entry) => entry.detail,
      }}
    />
  );
}

function Errors() {
  return (
    <Log
      query={useApi("GET /api/admin/logs/errors", useFilters(), KEEP_PREVIOUS)}
      columns={{
        When: (entry) => <Time at={entry.created_at} />,
        Level: (entry) => entry.level,
        Source: (entry) => entry.source,
        Message: (entry) => entry.message,
      }}
    />
  );
}

function Usage() {
  return (
    <Log
      query={useApi("GET /api/admin/logs/usage", useFilters(), KEEP_PREVIOUS)}
      columns={{
        Day: (row) => row.day,
        Who: (row) => row.user_name,
        Operation: (row) => `${row.operation} (${row.channel})`,
        Calls: (row) => row.calls.toLocaleString(),
        Refused: (row) => row.refusals.toLocaleString(),
        Mean: (row) => `${row.mean_milliseconds.toFixed(1)} ms`,
      }}
    />
  );
}
