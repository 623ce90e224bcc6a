import { PaletteIcon } from "lucide-react";

import type { Schemas } from "@/api/client";
import { useApi } from "@/api/queries";
import { NewButton } from "@/records/NewButton";
import { NoMatches, RecordFilters, useRecordFilters } from "@/records/RecordFilters";
import { RecordList } from "@/records/RecordList";
import { RecordRow } from "@/records/RecordRow";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";

export default function DesignSystemsPage() {
  const { args, filtered } = useRecordFilters();
  const none = (
    <Empty icon={PaletteIcon} title="No design systems yet">
      With one, Claude writes UI with your colours, type and spacing instead of inventing them.
    </Empty>
  );
  return (
    <Page title="Design systems" width="full" actions={<NewButton kind="design_system" />} toolbar={<RecordFilters />}>
      <RecordList
        query={useApi("GET /api/design-systems", args, { keepPrevious: true })}
        empty={filtered ? <NoMatches /> : none}
        row={(system) => <RecordRow record={system} detail={describe(system)} />}
      />
    </Page>
  );
}

function describe({ token_count, parent }: Schemas["DesignSystemSummary"]) {
  const tokens = token_count === 1 ? "1 token" : `${token_count.toLocaleString()} tokens`;
  return parent ? `Extends ${parent}, with ${tokens} of its own` : tokens;
}
