import { Anchor, Button, Stack, Text } from "@mantine/core";
import { useState } from "react";

import type { Schemas } from "@/api/client";
import { useApi, useWrite } from "@/api/queries";
import { canEdit } from "@/records/roles";
import { Link } from "@tanstack/react-router";
import { Property } from "@/ui/Property";
import { Time } from "@/ui/Time";

import { DriftBadge } from "./drift";
import { describePlace } from "./place";

const POLL_MS = 1000;
const LONGEST_WAIT_MS = 30_000;

export default function SnippetProperties({ record }: { record: Schemas["Snippet"] }) {
  return (
    <>
      {record.language && <Property label="Language">{record.language}</Property>}
      {record.locations.map((place, index) => (
        <Property key={index} label={["Lives at", "Also at"][index] ?? ""}>
          <Anchor
            inherit
            renderRoot={(props) => <Link to="/snippets" search={{ repo: place.repo, path: place.path }} {...props} />}
          >
            {describePlace(place)}
          </Anchor>
        </Property>
      ))}
      {record.locations[0]?.path && (
        <Property label="Source">
          <Stack gap={6} align="flex-start">
            {record.drift ? <DriftBadge drift={record.drift} /> : "Not compared yet"}
            {record.drift && record.checked_at && (
              <Text size="xs" c="dimmed">
                {record.drift_reason} Checked <Time at={record.checked_at} />.
              </Text>
            )}
            {canEdit(record) && <CheckButton record={record} />}
          </Stack>
        </Property>
      )}
    </>
  );
}

/** A check runs in the background and makes no new version, so its end is polled for. */
function CheckButton({ record: { id, checked_at } }: { record: Schemas["Snippet"] }) {
  const [awaited, setAwaited] = useState<{ after: string | null }>();
  const check = useWrite("POST /api/snippets/{id}/check", {
    onSuccess: () => {
      setAwaited({ after: checked_at });
      setTimeout(() => setAwaited(undefined), LONGEST_WAIT_MS);
    },
  });
  const waiting = awaited?.after === checked_at;
  useApi("GET /api/records/{id}", { id }, { enabled: waiting, refetchInterval: POLL_MS });
  return (
    <Button variant="default" loading={waiting || check.isPending} onClick={() => check.mutate({ id })}>
      Check now
    </Button>
  );
}
