import { ActionIcon, Button, Group, Menu, Modal, Paper, PasswordInput, Stack, Text } from "@mantine/core";
import { useForm } from "@mantine/form";
import { EllipsisIcon } from "lucide-react";
import { useState } from "react";

import type { Schemas } from "@/api/client";
import { useWrite } from "@/api/queries";
import { Confirm } from "@/ui/Confirm";
import { Time } from "@/ui/Time";

import { KINDS } from "./kinds";

interface Props {
  forge: Schemas["ForgeSummary"];
  onNewSecret: (forge: Schemas["ForgeWithSecret"]) => void;
}

export function ForgeCard({ forge, onNewSecret }: Props) {
  const { id } = forge;
  const [dialog, setDialog] = useState<"token" | "secret" | "disconnect">();
  const close = () => setDialog(undefined);
  const test = useWrite("POST /api/forges/{id}/test");
  const renew = useWrite("POST /api/forges/{id}/webhook-secret", { onSuccess: onNewSecret });
  const disconnect = useWrite("DELETE /api/forges/{id}");
  return (
    <Paper withBorder p="sm">
      <Group justify="space-between" wrap="nowrap" align="flex-start">
        <Stack gap={2} miw={0} style={{ overflowWrap: "anywhere" }}>
          <Text size="sm" fw={550}>
            {forge.url}
          </Text>
          <Text size="xs" c="dimmed">
            {KINDS[forge.kind].label} ·{" "}
            {forge.last_push_at ? (
              <>
                last push <Time at={forge.last_push_at} />
              </>
            ) : (
              "no push heard yet"
            )}
          </Text>
          <Text size="sm" role="status" c={forge.problem ? "var(--mantine-color-error)" : undefined}>
            {forge.problem || (test.data?.ok && test.data.message)}
          </Text>
        </Stack>
        <Group gap="xs" wrap="nowrap" flex="none">
          <Button variant="default" loading={test.isPending} onClick={() => test.mutate({ id })}>
            Test
          </Button>
          <Menu position="bottom-end">
            <Menu.Target>
              <ActionIcon aria-label={`More for ${forge.url}`}>
                <EllipsisIcon />
              </ActionIcon>
            </Menu.Target>
            <Menu.Dropdown>
              <Menu.Item onClick={() => setDialog("token")}>Replace the token</Menu.Item>
              <Menu.Item onClick={() => setDialog("secret")}>New webhook secret</Menu.Item>
              <Menu.Item onClick={() => setDialog("disconnect")}>Disconnect</Menu.Item>
            </Menu.Dropdown>
          </Menu>
        </Group>
      </Group>
      {dialog === "token" && <TokenDialog forge={forge} onReplaced={test.reset} onClose={close} />}
      {dialog === "secret" && (
        <Confirm
          title="Make a new webhook secret?"
          verb="Make a new one"
          onConfirm={() => renew.mutate({ id })}
          onClose={close}
        >
          Webhooks that have the old one will be refused.
        </Confirm>
      )}
      {dialog === "disconnect" && (
        <Confirm
          title="Disconnect this forge?"
          verb="Disconnect"
          onConfirm={() => disconnect.mutate({ id })}
          onClose={close}
        >
          Scribe forgets the token. Snippets and shapes stay as they are.
        </Confirm>
      )}
    </Paper>
  );
}

function TokenDialog({
  forge,
  onReplaced,
  onClose,
}: Pick<Props, "forge"> & { onReplaced: () => void; onClose: () => void }) {
  const form = useForm({ initialValues: { token: "" } });
  const replace = useWrite("PATCH /api/forges/{id}", { done: "Token replaced.", onSuccess: onReplaced });
  return (
    <Modal opened onClose={onClose} title="Replace the token">
      <form onSubmit={form.onSubmit(({ token }) => replace.mutate({ id: forge.id, token }, { onSuccess: onClose }))}>
        <PasswordInput
          label="Token"
          required
          autoComplete="off"
          data-autofocus
          description={KINDS[forge.kind].rights}
          {...form.getInputProps("token")}
        />
        <Group justify="flex-end" mt="md">
          <Button type="submit" loading={replace.isPending}>
            Replace
          </Button>
        </Group>
      </form>
    </Modal>
  );
}
