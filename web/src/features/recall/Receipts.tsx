import { Anchor, Code, Stack, Table, Text } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { ReceiptTextIcon } from "lucide-react";

import type { Schemas } from "@/api/client";
import { useApi } from "@/api/queries";
import { useUrlState } from "@/app/url";
import { Rows } from "@/records/RecordRow";
import { Pager, usePaging } from "@/ui/Pager";
import { Section } from "@/ui/Section";
import { Empty, Loaded } from "@/ui/states";
import { Time } from "@/ui/Time";

import { Finding } from "./Finding";

const STATES: Record<string, string> = { lost: "never arrived", compacted: "since compacted" };

export function Receipts() {
  const [{ session }] = useUrlState();
  return session ? <Receipt session_id={session} /> : <Sessions />;
}

function Sessions() {
  return (
    <Loaded query={useApi("GET /api/recall/receipts", usePaging())}>
      {({ items, total }) =>
        total === 0 ? (
          <Empty icon={ReceiptTextIcon} title="No sessions yet">
            Each Claude session gets a receipt of what Scribe sent it, kept for 30 days.
          </Empty>
        ) : (
          <>
            <Table>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>Session</Table.Th>
                  <Table.Th>Last heard</Table.Th>
                  <Table.Th ta="right">Messages</Table.Th>
                  <Table.Th ta="right">Characters</Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {items.map((session) => (
                  <SessionRow key={session.session_id} session={session} />
                ))}
              </Table.Tbody>
            </Table>
            <Pager total={total} />
          </>
        )
      }
    </Loaded>
  );
}

function SessionRow({ session }: { session: Schemas["ReceiptSummary"] }) {
  const search = { tab: "receipts", session: session.session_id };
  return (
    <Table.Tr>
      <Table.Td style={{ overflowWrap: "anywhere" }}>
        <Anchor inherit data-row renderRoot={(props) => <Link to="/recall" search={search} {...props} />}>
          {session.repository || session.session_id} {session.branch && `(${session.branch})`}
        </Anchor>
      </Table.Td>
      <Table.Td>
        <Time at={session.last_seen_at} />
      </Table.Td>
      <Table.Td ta="right">{session.deliveries}</Table.Td>
      <Table.Td ta="right">{session.characters.toLocaleString()}</Table.Td>
    </Table.Tr>
  );
}

function Receipt({ session_id }: { session_id: string }) {
  return (
    <Loaded query={useApi("GET /api/recall/receipts/{session_id}", { session_id, ...usePaging() })}>
      {({ items, total, characters }) => (
        <Section title={`${characters.toLocaleString()} characters in all`} description={`Session ${session_id}`}>
          <Stack gap="lg">
            {items.map((sent) => (
              <Sent key={sent.id} sent={sent} />
            ))}
          </Stack>
          <Pager total={total} />
        </Section>
      )}
    </Loaded>
  );
}

function Sent({ sent }: { sent: Schemas["Sent"] }) {
  const facts = [sent.surface, `${sent.characters} characters`, sent.agent_id && "to a subagent", STATES[sent.state]];
  return (
    <Stack gap={6}>
      <Text size="sm" c="dimmed">
        <Time at={sent.created_at} full /> · {facts.filter(Boolean).join(" · ")}
      </Text>
      {sent.excerpt && <Code style={{ overflowWrap: "anywhere" }}>{sent.excerpt}</Code>}
      {sent.items.length > 0 && (
        <Rows framed>
          {sent.items.map((item) => (
            <Finding key={item.id ?? item.title} found={item} />
          ))}
        </Rows>
      )}
    </Stack>
  );
}
