import { Anchor, Breadcrumbs, Button, Code, Stack, Tabs, Text } from "@mantine/core";
import { ShapesIcon } from "lucide-react";
import { useEffect } from "react";

import type { Schemas } from "@/api/client";
import { refresh, useApi, useWrite } from "@/api/queries";
import { useRouteId, useUrlState } from "@/app/url";
import { canEdit } from "@/records/roles";
import { Page } from "@/ui/Page";
import { Empty, Loaded } from "@/ui/states";
import { Time } from "@/ui/Time";

import { Candidates } from "./Candidates";
import { Folders } from "./Folders";
import { ShapeTable } from "./ShapeTable";
import { CoverageBar } from "./status";

const POLL_MS = 1500;

export default function LedgerPage() {
  const id = useRouteId();
  const [{ path = "", tab = "shapes" }, setUrl] = useUrlState();
  const where = { project_id: id, path };
  const project = useApi("GET /api/projects/{id}", { id }).data;
  const editable = project !== undefined && canEdit(project);
  const coverage = useApi("GET /api/shapes/coverage", where, { keepPrevious: true });
  const queued = coverage.data?.repositories.some(({ is_queued }) => is_queued) ?? false;
  useEffect(() => {
    if (!queued) return;
    const polling = setInterval(refresh, POLL_MS);
    return () => clearInterval(polling);
  }, [queued]);
  const scan = useWrite("POST /api/projects/{id}/scan");
  const scanButton = editable && (
    <Button variant="default" loading={queued || scan.isPending} onClick={() => scan.mutate({ id })}>
      Scan the forge
    </Button>
  );
  return (
    <Page title={project?.title ?? ""} crumbs={[{ label: "Shapes", to: "/shapes" }]} actions={scanButton}>
      <Loaded query={coverage}>
        {(coverage) =>
          coverage.repositories.length === 0 ? (
            <Empty icon={ShapesIcon} title="Not scanned yet">
              Run <Code>scribe scan</Code> in a checkout of this project, or scan its forge.
            </Empty>
          ) : (
            <Stack>
              <Summary coverage={coverage} path={path} />
              <Tabs value={tab} onChange={(tab) => setUrl({ tab })} keepMounted={false}>
                <Tabs.List mb="md">
                  <Tabs.Tab value="shapes">Shapes</Tabs.Tab>
                  <Tabs.Tab value="candidates">Look-alikes</Tabs.Tab>
                  <Tabs.Tab value="folders">Folders</Tabs.Tab>
                </Tabs.List>
                <Tabs.Panel value="shapes">
                  <ShapeTable where={where} editable={editable} />
                </Tabs.Panel>
                <Tabs.Panel value="candidates">
                  <Candidates where={where} editable={editable} />
                </Tabs.Panel>
                <Tabs.Panel value="folders">
                  <Folders coverage={coverage} />
                </Tabs.Panel>
              </Tabs>
            </Stack>
          )
        }
      </Loaded>
    </Page>
  );
}

function Summary({ coverage, path }: { coverage: Schemas["Coverage"]; path: string }) {
  const [, setUrl] = useUrlState();
  const folders = path.split("/").filter(Boolean);
  return (
    <Stack gap={6}>
      {path && (
        <Breadcrumbs fz="sm" separatorMargin={6}>
          {["All folders", ...folders].map((name, depth) => (
            <Anchor
              key={depth}
              component="button"
              inherit
              onClick={() => setUrl({ path: folders.slice(0, depth).join("/") })}
            >
              {name}
            </Anchor>
          ))}
        </Breadcrumbs>
      )}
      <CoverageBar counts={coverage} />
      {coverage.repositories.map(({ repository, commit, scanned_at, problem }) => (
        <Text key={repository} size="xs" c="dimmed" style={{ overflowWrap: "anywhere" }}>
          {repository}:{" "}
          {scanned_at ? (
            <>
              scanned <Time at={scanned_at} />, at {commit.slice(0, 7)}.
            </>
          ) : (
            "not scanned yet."
          )}{" "}
          <Text span inherit c="var(--mantine-color-error)">
            {problem}
          </Text>
          {coverage.problems.length > 0 && "Some files could not be read: see Folders."}
        </Text>
      ))}
    </Stack>
  );
}
