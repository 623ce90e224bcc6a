import { Alert, Badge, Button, Group, Select, Stack, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { KeyRoundIcon } from "lucide-react";
import { useState } from "react";

import type { Schemas } from "@/api/client";
import { useWrite } from "@/api/queries";
import { Confirm } from "@/ui/Confirm";
import { Copyable } from "@/ui/Copyable";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";
import { Time } from "@/ui/Time";

import { useKeys } from "./progress";

type Key = Schemas["KeyListing"];

const SCOPES = [
  { value: "write", label: "Read and write" },
  { value: "read", label: "Read only" },
];

export function ApiKeys({
  fresh,
  onCreated,
}: {
  fresh?: Schemas["NewKey"];
  onCreated: (key: Schemas["NewKey"]) => void;
}) {
  const form = useForm({
    initialValues: { name: "", scope: "write" as Key["scope"] },
    validate: { name: (name) => (name.trim() ? null : "A name is needed.") },
  });
  const create = useWrite("POST /api/api-keys", {
    onSuccess: (key) => {
      form.reset();
      onCreated(key);
    },
  });
  return (
    <Section
      title="Keys"
      description="A key lets Claude Code, or another program, act as you. Make one for each machine."
    >
      <Stack gap="sm">
        <form onSubmit={form.onSubmit((values) => create.mutate(values))}>
          <Group gap="xs" align="flex-start">
            <TextInput
              size="xs"
              flex="1 1 200px"
              aria-label="Key name"
              placeholder="Name, such as Laptop"
              {...form.getInputProps("name")}
            />
            <Select
              size="xs"
              w={140}
              aria-label="Scope"
              data={SCOPES}
              allowDeselect={false}
              {...form.getInputProps("scope")}
            />
            <Button type="submit" loading={create.isPending}>
              Create key
            </Button>
          </Group>
        </form>
        {fresh && (
          <Alert color="teal" p="sm" role="status">
            <Text size="sm" mb="xs">
              This is the only time that the key “{fresh.api_key.name}” is shown.
            </Text>
            <Copyable label="the key">{fresh.key}</Copyable>
          </Alert>
        )}
        <Loaded query={useKeys()}>{({ items }) => items.map((key) => <KeyRow key={key.id} apiKey={key} />)}</Loaded>
      </Stack>
    </Section>
  );
}

function KeyRow({ apiKey: { id, name, prefix, scope, last_used_at } }: { apiKey: Key }) {
  const [asking, setAsking] = useState(false);
  const revoke = useWrite("DELETE /api/api-keys/{id}");
  return (
    <Group gap="sm" wrap="nowrap" pl={2}>
      <KeyRoundIcon color="var(--mantine-color-dimmed)" />
      <Stack gap={0} flex={1} miw={0}>
        <Text size="sm" fw={500} truncate>
          {name}
        </Text>
        <Text size="xs" c="dimmed">
          {prefix}… ·{" "}
          {last_used_at ? (
            <>
              used <Time at={last_used_at} />
            </>
          ) : (
            "never used"
          )}
        </Text>
      </Stack>
      {scope === "read" && <Badge color="gray">Read only</Badge>}
      <Button variant="default" size="compact-sm" aria-label={`Revoke ${name}`} onClick={() => setAsking(true)}>
        Revoke
      </Button>
      {asking && (
        <Confirm
          title={`Revoke “${name}”?`}
          verb="Revoke"
          onConfirm={() => revoke.mutate({ id })}
          onClose={() => setAsking(false)}
        >
          Whatever uses this key loses its access at once.
        </Confirm>
      )}
    </Group>
  );
}
