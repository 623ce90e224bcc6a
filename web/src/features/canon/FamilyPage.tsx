import { Anchor, Box, Checkbox, Select, Table, Text } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { NetworkIcon } from "lucide-react";

import type { Schemas } from "@/api/client";
import { useApi } from "@/api/queries";
import { recordPath } from "@/app/registry";
import { useUrlState } from "@/app/url";
import { NewButton } from "@/records/NewButton";
import { ProjectPicker } from "@/records/ProjectPicker";
import { NoMatches, SearchField } from "@/records/RecordFilters";
import { Page } from "@/ui/Page";
import { Pager, usePaging } from "@/ui/Pager";
import { Empty, Loaded } from "@/ui/states";

import { usePlatformNames } from "./PlatformsPicker";
import { Standing, STATES } from "./Standing";

const ANSWERS = [
  { value: "open", label: "Waiting for an answer" },
  { value: "needs_review", label: "Needs another look" },
  ...Object.entries(STATES).map(([value, { label }]) => ({ value, label })),
];

export default function FamilyPage() {
  const [url, setUrl] = useUrlState();
  const filters = {
    q: url.q,
    platform: url.platform,
    project_id: Number(url.project_id) || undefined,
    state: url.state as Schemas["Standing"]["state"] | undefined,
    retired: Boolean(url.retired),
  };
  const family = useApi("GET /api/family", { ...filters, ...usePaging() }, { keepPrevious: true });
  const choice = { size: "xs", w: 160, clearable: true, clearButtonProps: { "aria-label": "Clear" } };
  const toolbar = (
    <>
      <SearchField />
      <Select
        {...choice}
        aria-label="Platform"
        placeholder="Any platform"
        data={usePlatformNames()}
        value={url.platform ?? null}
        onChange={(platform) => setUrl({ platform })}
      />
      <Select
        {...choice}
        aria-label="State"
        placeholder="Any answer"
        data={ANSWERS}
        value={url.state ?? null}
        onChange={(state) => setUrl({ state })}
      />
      <ProjectPicker
        {...choice}
        placeholder="Any project"
        value={filters.project_id ?? null}
        onChange={(project_id) => setUrl({ project_id })}
      />
      <Checkbox
        size="xs"
        label="Retired"
        checked={filters.retired}
        onChange={() => setUrl({ retired: filters.retired ? null : "yes" })}
      />
    </>
  );
  const none = (
    <Empty icon={NetworkIcon} title="No ideas yet">
      An idea reaches every project on its platforms, and each project answers it. Write one, or promote a note, a
      lesson or a snippet.
    </Empty>
  );
  const empty = Object.values(filters).some(Boolean) ? <NoMatches /> : none;
  return (
    <Page title="Family" width="full" actions={<NewButton kind="idea" />} toolbar={toolbar}>
      <Loaded query={family}>{({ items, total }) => (total === 0 ? empty : <Matrix ideas={items} />)}</Loaded>
      <Pager total={family.data?.total ?? 0} />
    </Page>
  );
}

function Matrix({ ideas }: { ideas: Schemas["FamilyRow"][] }) {
  const titles = new Map(
    ideas.flatMap(({ answers }) => answers.map((each) => [each.project_id, each.project] as const)),
  );
  const projects = [...titles].sort(([, one], [, other]) => one.localeCompare(other));
  return (
    <Box role="region" aria-label="Ideas against projects" tabIndex={0} pos="relative" style={{ overflowX: "auto" }}>
      <Table fz="sm" verticalSpacing="sm" horizontalSpacing="var(--gutter)">
        <Table.Thead>
          <Table.Tr>
            <Table.Th miw={190} fw={500}>
              Idea
            </Table.Th>
            {projects.map(([id, title]) => (
              <Table.Th key={id} miw={160} fw={500}>
                {title}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {ideas.map((idea) => (
            <Table.Tr key={idea.id} style={{ verticalAlign: "top" }}>
              <Table.Th scope="row" fw={500} maw={360}>
                <Anchor inherit c="inherit" component={Link} to={recordPath(idea)} data-row>
                  {idea.title}
                </Anchor>
                <Text size="xs" c="dimmed">
                  {[
                    idea.platforms.join(", ") || "No platform",
                    idea.exemplar && `done well in ${idea.exemplar}`,
                    idea.owner && `by ${idea.owner}`,
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </Text>
              </Table.Th>
              {projects.map(([id]) => {
                const standing = idea.answers.find(({ project_id }) => project_id === id);
                return (
                  <Table.Td key={id}>
                    {standing ? (
                      <Standing idea={idea} standing={standing} />
                    ) : (
                      <Text span c="dimmed" title="Not on its platforms">
                        –
                      </Text>
                    )}
                  </Table.Td>
                );
              })}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Box>
  );
}
