import { Anchor, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { api } from "@/api/client";
import type { AnyRecord, Kind, RecordFormState } from "@/app/feature";
import { SystemsPicker } from "@/features/systems/SystemsPicker";
import { RecordRow, Rows } from "@/records/RecordRow";
import { Section } from "@/ui/Section";

// The server matches only a record's opening.
const SENT_CHARACTERS = 600;

interface Props {
  kind: Kind;
  form: RecordFormState<{ system_ids?: number[] }>;
  record?: AnyRecord;
}

/** While a new record is typed: the records that it resembles, and the system that fits it. */
export default function Lookalikes({ kind, form, record }: Props) {
  const { project_id, system_ids = [] } = form.values;
  const [title] = useDebouncedValue(form.values.title.trim(), 300);
  const [body] = useDebouncedValue(form.values.body.slice(0, SENT_CHARACTERS).toWellFormed(), 300);
  const draft = { kind: kind.name, title, body, project_id };
  const { data } = useQuery({
    queryKey: ["POST /api/similar", draft],
    queryFn: () => api("POST /api/similar", draft),
    enabled: !record && title !== "",
    placeholderData: keepPreviousData,
  });
  if (record) return null;
  const { similar = [], suggested_system: suggested } = (title && data) || {};
  const file = (ids: number[]) => form.setFieldValue("system_ids", ids);
  return (
    <>
      {(project_id || system_ids.length > 0) && kind.name !== "system" && (
        <SystemsPicker projectId={project_id} value={system_ids} onChange={file} />
      )}
      {suggested && !system_ids.includes(suggested.id) && (
        <Text size="sm" c="dimmed">
          This fits the charter of {suggested.title}.{" "}
          <Anchor component="button" inherit underline="always" onClick={() => file([...system_ids, suggested.id])}>
            File it there
          </Anchor>
        </Text>
      )}
      {similar.length > 0 && (
        <Section
          title={`Similar ${kind.plural.toLowerCase()}`}
          description="One of these may be the place for it. Your draft is kept."
        >
          <Rows framed>
            {similar.map((other) => (
              <RecordRow key={other.id} record={{ ...other, kind: kind.name }} />
            ))}
          </Rows>
        </Section>
      )}
    </>
  );
}
