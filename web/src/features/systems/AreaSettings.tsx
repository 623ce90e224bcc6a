import { Catalogue } from "@/ui/Catalogue";
import { Section } from "@/ui/Section";

export default function AreaSettings() {
  return (
    <Section
      title="Shared areas"
      description="Each system points at one, so that like parts of different projects can be found together."
    >
      <Catalogue
        collection="/api/areas"
        noun="area"
        onceRemoved="Its systems stay, in every project, without an area."
      />
    </Section>
  );
}
