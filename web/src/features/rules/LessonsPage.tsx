import { LightbulbIcon } from "lucide-react";

import { useApi } from "@/api/queries";
import { NewButton } from "@/records/NewButton";
import { NoMatches, RecordFilters, useRecordFilters } from "@/records/RecordFilters";
import { RecordList } from "@/records/RecordList";
import { RecordRow } from "@/records/RecordRow";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";

export default function LessonsPage() {
  const { args, filtered } = useRecordFilters();
  const lessons = useApi("GET /api/lessons", args, { keepPrevious: true });
  const none = (
    <Empty icon={LightbulbIcon} title="No lessons yet">
      What a mistake taught. It comes back in the same circumstances, or with the same error.
    </Empty>
  );
  const create = <NewButton kind="lesson" values={{ project_id: args.project_id }} />;
  return (
    <Page title="Lessons" width="full" actions={create} toolbar={<RecordFilters />}>
      <RecordList
        query={lessons}
        empty={filtered ? <NoMatches /> : none}
        row={(lesson) => <RecordRow record={lesson} detail={lesson.when_to_apply} />}
      />
    </Page>
  );
}
