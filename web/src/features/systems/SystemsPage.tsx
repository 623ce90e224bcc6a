import { LayersIcon } from "lucide-react";

import { useApi } from "@/api/queries";
import { NewButton } from "@/records/NewButton";
import { NoMatches, RecordFilters, useRecordFilters } from "@/records/RecordFilters";
import { RecordList } from "@/records/RecordList";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";

import { SystemRow } from "./SystemRow";

export default function SystemsPage() {
  const { args, filtered } = useRecordFilters();
  const systems = useApi("GET /api/systems", args, { keepPrevious: true });
  const none = (
    <Empty icon={LayersIcon} title="No systems yet">
      Systems divide a project into parts, such as billing or search. Any record can be filed under them.
    </Empty>
  );
  const add = <NewButton kind="system" values={{ project_id: args.project_id }} />;
  return (
    <Page title="Systems" width="full" actions={add} toolbar={<RecordFilters />}>
      <RecordList
        query={systems}
        empty={filtered ? <NoMatches /> : none}
        row={(system) => <SystemRow system={system} />}
      />
    </Page>
  );
}
