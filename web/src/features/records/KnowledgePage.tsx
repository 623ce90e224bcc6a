import { Select, Text } from "@mantine/core";
import { LibraryIcon, ShapesIcon } from "lucide-react";
import type { ReactNode } from "react";

import { useApi } from "@/api/queries";
import { kinds } from "@/app/registry";
import { useUrlState } from "@/app/url";
import { NoMatches, RecordFilters, useRecordFilters } from "@/records/RecordFilters";
import { RecordList } from "@/records/RecordList";
import { RecordRow, Rows } from "@/records/RecordRow";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";

/** Search finds by meaning, but only whole words. The list below it also finds a title from its first letters. */
export default function KnowledgePage() {
  const [{ kind }, setUrl] = useUrlState();
  const { args, filtered } = useRecordFilters();
  const { q = "", tag, project_id, system_id, area, offset } = args;
  const searching = q !== "" && offset === 0;
  const records = useApi("GET /api/records", { ...args, kind }, { keepPrevious: true });
  const search = useApi(
    "GET /api/search",
    { q, tag, project_id, system_id, area, content_type: kind, limit: 8 },
    { enabled: searching, keepPrevious: true },
  );
  const best = (searching && search.data?.items) || [];
  const isBest = ({ id }: { id: number }) => best.some((hit) => hit.id === id);

  const filters = (
    <RecordFilters>
      <Select
        size="xs"
        w={140}
        aria-label="Kind"
        placeholder="Any kind"
        leftSection={<ShapesIcon size={14} />}
        clearable
        data={kinds.map(({ name, plural }) => ({ value: name, label: plural }))}
        value={kind ?? null}
        onChange={(kind) => setUrl({ kind })}
      />
    </RecordFilters>
  );
  const none = (
    <Empty icon={LibraryIcon} title="Nothing recorded yet">
      All that you and Claude record can be found here.
    </Empty>
  );
  const othersToShow = records.data?.items.some((record) => !isBest(record));
  return (
    <Page title="Knowledge" width="full" toolbar={filters}>
      {best.length > 0 && (
        <>
          <Heading>Best matches</Heading>
          <Rows>
            {best.map((hit) => (
              <RecordRow key={hit.id} record={hit} detail={hit.excerpt} />
            ))}
          </Rows>
          {othersToShow && <Heading>Also with these words</Heading>}
        </>
      )}
      {(best.length === 0 || othersToShow) && (
        <RecordList
          query={records}
          row={(record) => !isBest(record) && <RecordRow record={record} />}
          empty={searching && search.isLoading ? <></> : filtered || kind ? <NoMatches /> : none}
        />
      )}
    </Page>
  );
}

function Heading({ children }: { children: ReactNode }) {
  return (
    <Text component="h2" size="xs" fw={500} c="dimmed" bg="var(--app-backdrop)" px="var(--gutter)" py={7}>
      {children}
    </Text>
  );
}
