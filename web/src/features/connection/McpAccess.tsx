import { Paper, SimpleGrid, Stack, Tabs } from "@mantine/core";
import { useState } from "react";

import type { Schemas } from "@/api/client";
import { useApi } from "@/api/queries";
import { Copyable } from "@/ui/Copyable";
import { Hint } from "@/ui/Hint";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";
import { Time } from "@/ui/Time";

import { ApiKeys } from "./ApiKeys";
import { useKeys, useProgress } from "./progress";
import { Step } from "./Step";

export default function McpAccess() {
  const [created, setCreated] = useState<Schemas["NewKey"]>();
  const fresh = useKeys().data?.items.some(({ id }) => id === created?.api_key.id) ? created : undefined;
  return (
    <>
      <ApiKeys fresh={fresh} onCreated={setCreated} />
      <Loaded query={useApi("GET /api/connection")}>
        {(guide) => (
          <>
            <Install guide={guide} secret={fresh?.key} />
            <Signals keyId={fresh?.api_key.id} />
            <Section
              title="Allow Scribe’s tools"
              description="Claude Code asks before every tool call. With this in ~/.claude/settings.json, it asks only before Scribe’s deletes."
            >
              <Copyable label="the allow rules">{JSON.stringify({ permissions: guide.permissions }, null, 2)}</Copyable>
            </Section>
          </>
        )}
      </Loaded>
    </>
  );
}

function Install({ guide, secret }: { guide: Schemas["ConnectionGuide"]; secret?: string }) {
  const withKey = (text: string) => text.replaceAll(guide.key_placeholder, secret ?? guide.key_placeholder);
  const keyHint = secret ? "It holds your new key." : `Put a key in place of ${guide.key_placeholder}.`;
  const ways = [
    {
      name: "Claude Code",
      label: "the install line",
      text: guide.install_command,
      hint: `Run this in a terminal. ${keyHint}`,
    },
    {
      name: "scribe connect",
      label: "the connect command",
      text: guide.connect_command,
      hint: "Where scribe is installed, this asks for the key, so that it stays out of the shell’s history.",
    },
    {
      name: "Other client",
      label: "the configuration",
      text: guide.mcp_config,
      hint: `For any MCP client. ${keyHint}`,
    },
  ];
  return (
    <Section title="Connect">
      <Tabs defaultValue="0" keepMounted={false}>
        <Tabs.List mb="sm">
          {ways.map(({ name }, index) => (
            <Tabs.Tab key={name} value={String(index)} px="xs">
              {name}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {ways.map(({ label, text, hint }, index) => (
          <Tabs.Panel key={label} value={String(index)}>
            <Stack gap="xs">
              <Hint>{hint}</Hint>
              <Copyable label={label}>{withKey(text)}</Copyable>
            </Stack>
          </Tabs.Panel>
        ))}
      </Tabs>
    </Section>
  );
}

function Signals({ keyId }: { keyId?: number }) {
  const { hookAt, toolAt } = useProgress(keyId) ?? {};
  const step = (title: string, at: string | undefined, waiting: string) => (
    <Step title={title} done={at !== undefined}>
      {at ? (
        <>
          Last one <Time at={at} />.
        </>
      ) : (
        waiting
      )}
    </Step>
  );
  return (
    <Section title="Is it working?">
      <Paper radius="lg" p="md" bd="1px solid var(--app-line)" aria-live="polite">
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          {step("Hook events", hookAt, "Waiting. Start a Claude Code session.")}
          {step("Tool calls", toolAt, "Waiting. Ask Claude to remember something.")}
        </SimpleGrid>
      </Paper>
    </Section>
  );
}
