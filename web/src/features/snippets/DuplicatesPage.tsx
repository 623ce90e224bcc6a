import { Button, Stack, Text } from "@mantine/core";
import { CopyCheckIcon } from "lucide-react";

import type { Schemas } from "@/api/client";
import { useApi } from "@/api/queries";
import { useUrlState } from "@/app/url";
import { ProjectPicker } from "@/records/ProjectPicker";
import { RecordRow, Rows } from "@/records/RecordRow";
import { Page } from "@/ui/Page";
import { Pager, usePaging } from "@/ui/Pager";
import { Empty, Loaded } from "@/ui/states";

import { useMerge } from "./useMerge";

export default function DuplicatesPage() {
  const [url, setUrl] = useUrlState();
  const project_id = Number(url.project_id) || null;
  const pairs = useApi("GET /api/snippets/duplicates", { project_id, ...usePaging() });
  const toolbar = (
    <ProjectPicker
      size="xs"
      w={200}
      placeholder="Any project"
      value={project_id}
      onChange={(project_id) => setUrl({ project_id })}
    />
  );
  return (
    <Page title="Likely duplicates" crumbs={[{ label: "Snippets", to: "/snippets" }]} toolbar={toolbar} width="text">
      <Loaded query={pairs}>
        {({ items, total, notices }) => (
          <Stack gap="lg">
            {total === 0 ? (
              <Empty icon={CopyCheckIcon} title="No likely duplicates" />
            ) : (
              <Text size="sm" c="dimmed">
                The one that you keep gains the other’s locations and tags. The other goes to the trash. {notices}
              </Text>
            )}
            {items.map((pair) => (
              <Pair key={pair.snippets.map(({ id }) => id).join()} pair={pair} />
            ))}
            <Pager total={total} />
          </Stack>
        )}
      </Loaded>
    </Page>
  );
}

function Pair({ pair: { snippets, reason } }: { pair: Schemas["Duplicates"] }) {
  const merge = useMerge();
  const keep = (id: number) =>
    merge.mutate({ id, source_ids: snippets.map((one) => one.id).filter((one) => one !== id) });
  return (
    <div>
      <Text size="sm" fw={550} mb={6}>
        {reason.charAt(0).toUpperCase() + reason.slice(1)}
      </Text>
      <Rows framed>
        {snippets.map(({ id, title }) => (
          <RecordRow
            key={id}
            record={{ id, title, kind: "snippet" }}
            trailing={
              <Button
                variant="default"
                aria-label={`Keep ${title}`}
                disabled={merge.isPending}
                onClick={() => keep(id)}
              >
                Keep
              </Button>
            }
          />
        ))}
      </Rows>
    </div>
  );
}
