import { Switch } from "@mantine/core";

import { useApi, useWrite } from "@/api/queries";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";

export default function HandoffSettings() {
  const save = useWrite("PATCH /api/settings/handoffs");
  return (
    <Section
      title="Handoffs"
      description="When a Claude session is compacted or ends, its summary or last answer is kept for your next session on that branch. Only you see it."
    >
      <Loaded query={useApi("GET /api/settings/handoffs")}>
        {({ enabled }) => (
          <Switch
            label="Keep handoffs for 30 days"
            description="Turning this off discards those that were kept."
            checked={enabled}
            onChange={(event) => save.mutate({ enabled: event.target.checked })}
          />
        )}
      </Loaded>
    </Section>
  );
}
