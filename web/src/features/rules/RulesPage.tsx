import { useApi } from "@/api/queries";
import { NewButton } from "@/records/NewButton";
import { RecordFilters, useRecordFilters } from "@/records/RecordFilters";
import { RecordList } from "@/records/RecordList";
import { RecordRow } from "@/records/RecordRow";
import { Page } from "@/ui/Page";

export default function RulesPage() {
  const rules = useApi("GET /api/rules", useRecordFilters().args, { keepPrevious: true });
  return (
    <Page title="Rules" width="full" actions={<NewButton kind="rule" />} toolbar={<RecordFilters />}>
      <RecordList query={rules} row={(rule) => <RecordRow record={rule} detail={rule.when_to_apply} />} />
    </Page>
  );
}
