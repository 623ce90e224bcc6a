import { Text } from "@mantine/core";

import { useApi } from "@/api/queries";
import { RecordList } from "@/records/RecordList";
import { Section } from "@/ui/Section";

export default function RecordedLately() {
  const records = useApi("GET /api/records", { by_claude: true, limit: 10 });
  const none = (
    <Text size="sm" c="dimmed">
      Nothing yet. What Claude files in its sessions appears here.
    </Text>
  );
  return (
    <Section title="Recorded by Claude lately">
      <RecordList query={records} framed empty={none} />
    </Section>
  );
}
