import { Anchor, Code, Group, Text } from "@mantine/core";
import { Link } from "@tanstack/react-router";

import type { Schemas } from "@/api/client";
import { Property } from "@/ui/Property";
import { Section } from "@/ui/Section";

import { useMoments } from "./choices";

export default function Cues({ record }: { record: Schemas["Rule"] & { errors?: string[] } }) {
  const moments = useMoments().filter(({ value }) => record.moments.includes(value));
  const writes = record.writes.map(({ path, contains = [] }) =>
    [path, contains.join(" | ")].filter(Boolean).join(" with "),
  );
  const tryIt = (
    <Anchor
      size="sm"
      renderRoot={(props) => <Link to="/recall" search={{ project_id: record.project_id }} {...props} />}
    >
      Try it
    </Anchor>
  );
  return (
    <Section title="When it arrives" description={record.when_to_apply} actions={tryIt}>
      {moments.length > 0 && <Property label="Moments">{moments.map(({ label }) => label).join(", ")}</Property>}
      <Literals label="Errors" texts={record.errors ?? []} />
      <Literals label="Commands" texts={record.commands} />
      <Literals label="Writes" texts={writes} />
      <Quotes label="Examples" texts={record.examples} />
      <Quotes label="But not" texts={record.counter_examples} />
      {[moments, writes, record.commands, record.examples, record.errors ?? []].every((cues) => !cues.length) && (
        <Text size="sm" c="dimmed">
          It has no cues, so it arrives only when the work closely resembles its wording.
        </Text>
      )}
    </Section>
  );
}

export function Literals({ label, texts }: { label: string; texts: string[] }) {
  return (
    texts.length > 0 && (
      <Property label={label}>
        <Group gap={4}>
          {texts.map((text, index) => (
            <Code key={index} bd="1px solid var(--mantine-color-default-border)">
              {text}
            </Code>
          ))}
        </Group>
      </Property>
    )
  );
}

function Quotes({ label, texts }: { label: string; texts: string[] }) {
  return (
    texts.length > 0 && (
      <Property label={label}>
        {texts.map((text, index) => (
          <div key={index}>“{text}”</div>
        ))}
      </Property>
    )
  );
}
