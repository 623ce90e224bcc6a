import { Button, Code, Stack, Text } from "@mantine/core";
import { useClipboard } from "@mantine/hooks";

import type { Schemas } from "@/api/client";
import { useWrite } from "@/api/queries";
import { canEdit } from "@/records/roles";
import { Section } from "@/ui/Section";

import { CodeBlock } from "./CodeBlock";

export default function SnippetView({ record }: { record: Schemas["Snippet"] }) {
  const clipboard = useClipboard();
  const accept = useWrite("POST /api/snippets/{id}/accept-source", { done: "The snippet now matches its source." });
  const acceptButton = canEdit(record) && (
    <Button loading={accept.isPending} onClick={() => accept.mutate({ id: record.id })}>
      Accept the source
    </Button>
  );
  const copyButton = isSecureContext && (
    <Button variant="default" onClick={() => clipboard.copy(record.code)}>
      {clipboard.copied ? "Copied" : "Copy"}
    </Button>
  );
  return (
    <Stack gap="lg">
      {record.when_to_use && <Text>{record.when_to_use}</Text>}
      {record.diff && (
        <Section title="The source has changed" actions={acceptButton}>
          <CodeBlock language="diff">{record.diff}</CodeBlock>
        </Section>
      )}
      <Section title="Code" description={record.signature && <Code>{record.signature}</Code>} actions={copyButton}>
        <CodeBlock language={record.language || (record.locations[0]?.path.split(".").at(-1) ?? "")}>
          {record.code}
        </CodeBlock>
      </Section>
    </Stack>
  );
}
