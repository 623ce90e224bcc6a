import { useApi } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { Property } from "@/ui/Property";
import { Section } from "@/ui/Section";

export default function Origin({ record }: { record: AnyRecord }) {
  const origin = useApi("GET /api/records/{id}/origin", { id: record.id }).data;
  if (!origin?.source) return null;
  const properties = Object.entries(origin.properties).map(([name, value]) => [name, shown(value)] as const);
  return (
    <Section title="Imported">
      <div style={{ overflowWrap: "anywhere" }}>
        <Property label="From">{origin.source}</Property>
        {properties.map(
          ([name, text]) =>
            text && (
              <Property key={name} label={name}>
                {text}
              </Property>
            ),
        )}
      </div>
    </Section>
  );
}

function shown(value: unknown): string {
  if (Array.isArray(value)) return value.map(shown).join(", ");
  return value && typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
}
