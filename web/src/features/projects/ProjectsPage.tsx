import { Select } from "@mantine/core";
import { BoxIcon } from "lucide-react";

import { useApi } from "@/api/queries";
import { useUrlState } from "@/app/url";
import { NewButton } from "@/records/NewButton";
import { NoMatches, RecordFilters, useRecordFilters } from "@/records/RecordFilters";
import { RecordList } from "@/records/RecordList";
import { RecordRow } from "@/records/RecordRow";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";

import { STATUS_OPTIONS, StatusBadge, type Status } from "./status";

export default function ProjectsPage() {
  const [url, setUrl] = useUrlState();
  const { args, filtered } = useRecordFilters();
  const status = url.status as Status | undefined;
  const projects = useApi("GET /api/projects", { ...args, status }, { keepPrevious: true });
  const filters = (
    <RecordFilters noProject>
      <Select
        size="xs"
        w={160}
        aria-label="Status"
        placeholder="Any status"
        clearable
        data={STATUS_OPTIONS}
        value={status ?? null}
        onChange={(status) => setUrl({ status })}
      />
    </RecordFilters>
  );
  const none = (
    <Empty icon={BoxIcon} title="No projects yet">
      A project gathers the notes, tasks and rules of a repository. Claude sessions there start from it.
    </Empty>
  );
  return (
    <Page title="Projects" width="full" actions={<NewButton kind="project" />} toolbar={filters}>
      <RecordList
        query={projects}
        empty={filtered || status ? <NoMatches /> : none}
        row={(project) => (
          <RecordRow
            record={project}
            icon={project.color ? <BoxIcon color={project.color} /> : undefined}
            detail={project.goal}
            trailing={<StatusBadge status={project.status} />}
          />
        )}
      />
    </Page>
  );
}
