import { Button, Group, Modal, PasswordInput, Select, Stack, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { PlusIcon } from "lucide-react";
import { useState } from "react";

import type { Schemas } from "@/api/client";
import { useApi, useWrite } from "@/api/queries";
import { Section } from "@/ui/Section";
import { Loaded, Problem } from "@/ui/states";

import { ForgeCard } from "./ForgeCard";
import { KINDS, type ForgeKind } from "./kinds";
import { WebhookDialog } from "./WebhookDialog";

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
