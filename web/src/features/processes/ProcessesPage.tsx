import { ListChecksIcon } from "lucide-react";

import { useApi } from "@/api/queries";
import { NewButton } from "@/records/NewButton";
import { NoMatches, RecordFilters, useRecordFilters } from "@/records/RecordFilters";
import { RecordList } from "@/records/RecordList";
import { RecordRow } from "@/records/RecordRow";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";

export default function ProcessesPage() {
  const { args, filtered } = useRecordFilters();
  const processes = useApi("GET /api/processes", args, { keepPrevious: true });
  const none = (
    <Empty icon={ListChecksIcon} title="No processes yet">
      Routines that you repeat, such as a release checklist. /scribe:sync makes each a Claude Code skill.
    </Empty>
  );
  const create = <NewButton kind="process" values={{ project_id: args.project_id }} />;
  return (
    <Page title="Processes" width="full" actions={create} toolbar={<RecordFilters />}>
      <RecordList
        query={processes}
        empty={filtered ? <NoMatches /> : none}
        row={(process) => <RecordRow record={process} detail={process.when_to_use} />}
      />
    </Page>
  );
}
