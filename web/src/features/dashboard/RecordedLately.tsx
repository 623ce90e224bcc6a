import { useApi } from "@/api/queries";
import { RecordList } from "@/records/RecordList";
import { Hint } from "@/ui/Hint";
import { Section } from "@/ui/Section";

export default function RecordedLately() {
  const records = useApi("GET /api/records", { by_claude: true, limit: 10 });
  return (
    <Section title="Recorded by Claude lately">
      <RecordList query={records} framed empty={<Hint>Nothing yet. What Claude files appears here.</Hint>} />
    </Section>
  );
}
