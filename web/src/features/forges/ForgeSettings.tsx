import { Button, Group, Modal, PasswordInput, Select, Stack, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { PlusIcon } from "lucide-react";
import { useState } from "react";

import type { Schemas } from "@/api/client";
import { useApi, useWrite } from "@/api/queries";
import { Copyable } from "@/ui/Copyable";
import { Section } from "@/ui/Section";
import { Loaded, Problem } from "@/ui/states";

import { ForgeCard } from "./ForgeCard";
import { KINDS, type ForgeKind } from "./kinds";

type WithSecret = Schemas["ForgeWithSecret"];

export default function ForgeSettings() {
  const [connecting, setConnecting] = useState(false);
  const [webhook, setWebhook] = useState<WithSecret>();
  return (
    <Section
      title="Forges"
      description="Scribe reads the repositories that you have bound, to tell whether their snippets are still true."
      actions={
        <Button variant="default" leftSection={<PlusIcon size={14} />} onClick={() => setConnecting(true)}>
          Connect a forge
        </Button>
      }
    >
      <Loaded query={useApi("GET /api/forges")}>
        {({ items }) => (
          <Stack gap="xs">
            {items.map((forge) => (
              <ForgeCard key={forge.id} forge={forge} onNewSecret={setWebhook} />
            ))}
          </Stack>
        )}
      </Loaded>
      {connecting && <ConnectDialog onConnected={setWebhook} onClose={() => setConnecting(false)} />}
      {webhook && <WebhookDialog forge={webhook} onClose={() => setWebhook(undefined)} />}
    </Section>
  );
}

function ConnectDialog({ onConnected, onClose }: { onConnected: (forge: WithSecret) => void; onClose: () => void }) {
  const form = useForm({ initialValues: { kind: "github" as ForgeKind, url: KINDS.github.url, token: "" } });
  const connect = useWrite("POST /api/forges", {
    quiet: true,
    onSuccess: (forge) => {
      onClose();
      onConnected(forge);
    },
  });
  return (
    <Modal opened onClose={onClose} title="Connect a forge">
      <form onSubmit={form.onSubmit((values) => connect.mutate(values))}>
        <Stack>
          <Select
            label="Forge"
            allowDeselect={false}
            data={Object.entries(KINDS).map(([value, { label }]) => ({ value, label }))}
            value={form.values.kind}
            onChange={(kind) => form.setValues({ kind: kind as ForgeKind, url: KINDS[kind as ForgeKind].url })}
          />
          <TextInput
            label="Address"
            type="url"
            required
            placeholder="https://git.example.com"
            {...form.getInputProps("url")}
          />
          <PasswordInput
            label="Token"
            required
            autoComplete="off"
            description={KINDS[form.values.kind].rights}
            {...form.getInputProps("token")}
          />
          <Problem error={connect.error} />
          <Group justify="flex-end">
            <Button type="submit" loading={connect.isPending}>
              Connect
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}

function WebhookDialog({ forge, onClose }: { forge: WithSecret; onClose: () => void }) {
  return (
    <Modal opened onClose={onClose} title="Add a webhook" closeOnClickOutside={false}>
      <Stack gap="xs">
        <Text size="sm">
          Scribe looks once an hour. To have it look at every push, add a push webhook with this address:
        </Text>
        <Copyable label="the webhook address">{forge.webhook_url}</Copyable>
        <Text size="sm">Give it this secret, which is shown only now:</Text>
        <Copyable label="the webhook secret">{forge.webhook_secret}</Copyable>
        <Group justify="flex-end" mt="xs">
          <Button onClick={onClose}>Done</Button>
        </Group>
      </Stack>
    </Modal>
  );
}
