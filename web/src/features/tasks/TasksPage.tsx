import { useApi } from "@/api/queries";
import { NewButton } from "@/records/NewButton";
import { RecordFilters, useRecordFilters } from "@/records/RecordFilters";
import { RecordList } from "@/records/RecordList";
import { Page } from "@/ui/Page";

export default function TasksPage() {
  const tasks = useApi("GET /api/tasks", useRecordFilters().args, { keepPrevious: true });
  return (
    <Page title="Tasks" width="full" actions={<NewButton kind="task" />} toolbar={<RecordFilters />}>
      <RecordList query={tasks} />
    </Page>
  );
}
