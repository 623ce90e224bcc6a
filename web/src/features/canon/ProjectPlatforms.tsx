import { Anchor, Stack } from "@mantine/core";
import { Link } from "@tanstack/react-router";

import { useApi, useWrite } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { canEdit } from "@/records/roles";

import { PlatformsPicker } from "./PlatformsPicker";

export default function ProjectPlatforms({ record }: { record: AnyRecord }) {
  const { id } = record;
  const stored = useApi("GET /api/projects/{id}/platforms", { id }).data?.platforms ?? [];
  const waiting = { project_id: id, state: "open" } as const;
  const open = useApi("GET /api/family", { ...waiting, limit: 1 }).data?.total;
  const set = useWrite("PATCH /api/projects/{id}/platforms");
  return (
    <Stack gap={6}>
      <PlatformsPicker
        readOnly={!canEdit(record)}
        value={set.isPending ? set.variables.platforms : stored}
        onChange={(platforms) => set.mutate({ id, platforms })}
      />
      {Boolean(open) && (
        <Anchor size="sm" renderRoot={(props) => <Link to="/family" search={waiting} {...props} />}>
          {open === 1 ? "1 idea waits" : `${open} ideas wait`} for an answer
        </Anchor>
      )}
    </Stack>
  );
}
