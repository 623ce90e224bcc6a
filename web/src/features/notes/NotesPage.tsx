import { FileTextIcon } from "lucide-react";

import { useApi } from "@/api/queries";
import { NewButton } from "@/records/NewButton";
import { NoMatches, RecordFilters, useRecordFilters } from "@/records/RecordFilters";
import { RecordList } from "@/records/RecordList";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";

export default function NotesPage() {
  const { args, filtered } = useRecordFilters();
  const notes = useApi("GET /api/notes", args, { keepPrevious: true });
  const none = (
    <Empty icon={FileTextIcon} title="No notes yet">
      Decisions, fixes and facts that took work to find. Write one, or ask Claude to remember something.
    </Empty>
  );
  const create = <NewButton kind="note" values={{ project_id: args.project_id, tags: args.tag }} />;
  return (
    <Page title="Notes" width="full" actions={create} toolbar={<RecordFilters />}>
      <RecordList query={notes} empty={filtered ? <NoMatches /> : none} />
    </Page>
  );
}
