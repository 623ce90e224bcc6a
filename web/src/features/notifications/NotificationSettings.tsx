import { Stack, Switch } from "@mantine/core";

import { useApi, useWrite } from "@/api/queries";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";

const MAILS = [
  ["mail_shares", "When something is shared with me"],
  ["mail_tasks_due", "Each morning on which my tasks are due or overdue"],
] as const;

export default function NotificationSettings() {
  const save = useWrite("PATCH /api/settings/notifications", { done: "Saved." });
  return (
    <Section title="Mail me" description="This needs a mail server, which an admin sets under Config.">
      <Loaded query={useApi("GET /api/settings/notifications")}>
        {(settings) => (
          <Stack gap="sm">
            {MAILS.map(([name, label]) => (
              <Switch
                key={name}
                label={label}
                checked={settings[name]}
                onChange={(event) => save.mutate({ [name]: event.target.checked })}
              />
            ))}
          </Stack>
        )}
      </Loaded>
    </Section>
  );
}
