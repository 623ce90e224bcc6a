import { Text } from "@mantine/core";

import { useApi } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { RecordList } from "@/records/RecordList";
import { Pager, usePaging } from "@/ui/Pager";
import { Section } from "@/ui/Section";

export default function FiledRecords({ record }: { record: AnyRecord }) {
  const records = useApi("GET /api/records", { system_id: record.id, ...usePaging() }, { keepPrevious: true });
  const none = (
    <Text size="sm" c="dimmed">
      Nothing yet. File a record under this system on the record’s own page.
    </Text>
  );
  return (
    <Section title="Filed here">
      <RecordList query={records} framed empty={none} />
      <Pager total={records.data?.total ?? 0} />
    </Section>
  );
}
