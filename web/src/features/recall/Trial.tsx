import { Alert, Code, Group, SegmentedControl, Stack, Text, Textarea, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, type Args, type Schemas } from "@/api/client";
import { useUrlState } from "@/app/url";
import { ProjectPicker } from "@/records/ProjectPicker";
import { Rows } from "@/records/RecordRow";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";

import { useMoments } from "../rules/choices";
import { Finding } from "./Finding";

type Event = Args<"POST /api/recall/try">;

const SURFACES = {
  prompt: { label: "Prompt", example: "Put an index on orders.customer_id" },
  command: { label: "Command", example: "git push --force" },
  write: { label: "Write", example: "The text that is written" },
  failure: { label: "Failure", example: "The error that a command printed" },
};

export function Trial() {
  const [url, setUrl] = useUrlState();
  const [event, setEvent] = useState<Event>({ surface: "prompt", text: "" });
  const [settled] = useDebouncedValue(event, 250);
  const project_id = Number(url.project_id) || null;
  const isFilled = Boolean(settled.text.trim() || (settled.surface === "write" && settled.path));
  const result = useQuery({
    queryKey: ["trial", settled, project_id],
    queryFn: () => api("POST /api/recall/try", { ...settled, path: settled.path?.trim() || undefined, project_id }),
    enabled: isFilled,
    placeholderData: keepPreviousData,
  });
  return (
    <Stack>
      <Group justify="space-between">
        <SegmentedControl
          aria-label="Surface"
          data={Object.entries(SURFACES).map(([value, { label }]) => ({ value, label }))}
          value={event.surface}
          onChange={(surface) => setEvent({ ...event, surface: surface as Event["surface"] })}
        />
        <ProjectPicker w={200} value={project_id} onChange={(project_id) => setUrl({ project_id })} />
      </Group>
      {event.surface === "write" && (
        <TextInput
          aria-label="Path"
          placeholder="src/app/models.py"
          value={event.path ?? ""}
          onChange={({ target }) => setEvent({ ...event, path: target.value })}
        />
      )}
      <Textarea
        aria-label="Text to try"
        placeholder={SURFACES[event.surface].example}
        autosize
        minRows={3}
        maxRows={14}
        value={event.text}
        onChange={({ target }) => setEvent({ ...event, text: target.value })}
      />
      {isFilled ? (
        <Loaded query={result}>{(result) => <Result result={result} />}</Loaded>
      ) : (
        <Text size="sm" c="dimmed">
          Type something to see what Claude would be sent, why, and what just missed. Nothing is run or logged.
        </Text>
      )}
    </Stack>
  );
}

function Result({ result }: { result: Schemas["TrialResult"] }) {
  const moments = useMoments().filter(({ value }) => result.moments.includes(value));
  const notices = [...result.notices, ...(result.held ? ["This command would be held once."] : [])];
  const reached = moments.length > 0 && `Moments: ${moments.map(({ label }) => label).join(", ")}.`;
  return (
    <Stack gap="lg">
      {notices.length > 0 && (
        <Alert color="yellow" p="sm">
          {notices.join(" ")}
        </Alert>
      )}
      <Section title="Would fire" description={reached}>
        <Findings found={result.fired} />
      </Section>
      <Section title="Just missed" description={`By meaning, a rule needs a score of ${result.rule_threshold}.`}>
        <Findings found={result.missed} />
      </Section>
      {result.context && (
        <Section title="What Claude would read" description={`${result.context.length} characters.`}>
          <Code block style={{ whiteSpace: "pre-wrap" }}>
            {result.context}
          </Code>
        </Section>
      )}
    </Stack>
  );
}

function Findings({ found }: { found: Schemas["Tried"][] }) {
  if (found.length === 0) return <Text size="sm">Nothing.</Text>;
  return (
    <Rows framed>
      {found.map((item) => (
        <Finding key={item.id} found={item} />
      ))}
    </Rows>
  );
}
