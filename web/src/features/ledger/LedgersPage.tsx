import { Anchor, Code } from "@mantine/core";
import { Link, useNavigate } from "@tanstack/react-router";
import { ShapesIcon } from "lucide-react";

import { useApi } from "@/api/queries";
import { ProjectPicker } from "@/records/ProjectPicker";
import { Page } from "@/ui/Page";
import { Pager, usePaging } from "@/ui/Pager";
import { Empty, Loaded } from "@/ui/states";

import { CoverageTable } from "./CoverageTable";

export default function LedgersPage() {
  const navigate = useNavigate();
  const picker = (
    <ProjectPicker
      size="xs"
      w={180}
      placeholder="Open a project"
      value={null}
      onChange={(id) => void navigate({ to: `/shapes/${id}` })}
    />
  );
  return (
    <Page title="Shapes" actions={picker}>
      <Loaded query={useApi("GET /api/shapes/projects", usePaging())}>
        {({ items, total }) =>
          total === 0 ? (
            <Empty icon={ShapesIcon} title="Nothing has been scanned yet">
              A scan lists a project’s functions, classes, components and CSS rules, to show where code is repeated. Run{" "}
              <Code>scribe scan</Code> in a checkout, or open a project to scan its forge.
            </Empty>
          ) : (
            <>
              <CoverageTable
                heading="Project"
                rows={items}
                name={(project) => (
                  <Anchor inherit data-row renderRoot={(props) => <Link to={`/shapes/${project.id}`} {...props} />}>
                    {project.title}
                  </Anchor>
                )}
              />
              <Pager total={total} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
