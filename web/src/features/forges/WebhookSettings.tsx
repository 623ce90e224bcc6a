import { Button, Group, Stack, Text } from "@mantine/core";

import { useApi, useWrite } from "@/api/queries";
import { Copyable } from "@/ui/Copyable";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";

import { WebhookDialog } from "./WebhookDialog";

export default function WebhookSettings() {
  const renew = useWrite("POST /api/forges/{id}/webhook-secret");
  return (
    <Section
      title="Forge webhooks"
      description="Each forge that you connect under Integrations has its own address and secret. A new secret ends the old one."
    >
      <Loaded query={useApi("GET /api/forges")}>
        {({ items }) => (
          <Stack>
            {items.map(({ id, url, webhook_url }) => (
              <Stack key={id} gap={4}>
                <Group justify="space-between">
                  <Text size="sm">{url}</Text>
                  <Button variant="default" onClick={() => renew.mutate({ id })}>
                    New secret
                  </Button>
                </Group>
                <Copyable label={`the webhook address for ${url}`}>{webhook_url}</Copyable>
              </Stack>
            ))}
          </Stack>
        )}
      </Loaded>
      {renew.data && <WebhookDialog forge={renew.data} onClose={renew.reset} />}
    </Section>
  );
}
