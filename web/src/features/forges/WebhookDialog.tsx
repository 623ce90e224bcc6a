import { Button, Group, Modal, Stack, Text } from "@mantine/core";

import type { Schemas } from "@/api/client";
import { Copyable } from "@/ui/Copyable";

export function WebhookDialog({ forge, onClose }: { forge: Schemas["ForgeWithSecret"]; onClose: () => void }) {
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
