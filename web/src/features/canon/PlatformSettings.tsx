import { Catalogue } from "@/ui/Catalogue";
import { Section } from "@/ui/Section";

export default function PlatformSettings() {
  return (
    <Section title="Platforms" description="An idea reaches every project that is on one of its platforms.">
      <Catalogue
        collection="/api/platforms"
        noun="platform"
        onceRemoved="Its projects, ideas and answers stay, but ideas no longer reach projects through it."
      />
    </Section>
  );
}
