import { Button, Checkbox, Stack, Text, TextInput } from "@mantine/core";

import { useApi, useWrite } from "@/api/queries";
import { Copyable } from "@/ui/Copyable";
import { DataTable } from "@/ui/DataTable";
import { SaveForm } from "@/ui/SaveForm";
import { Section } from "@/ui/Section";
import { Time } from "@/ui/Time";

export function Invites() {
  const open = useApi("GET /api/admin/invites", { limit: 200 }).data?.items ?? [];
  const invite = useWrite("POST /api/admin/invites");
  const withdraw = useWrite("DELETE /api/admin/invites/{id}");
  return (
    <Section title="Invites" description="A link works once, for a week.">
      <Stack>
        <SaveForm
          initial={{ email: "", is_admin: false }}
          write={invite}
          verb="Invite"
          onSave={(values, form) => invite.mutate(values, { onSuccess: form.reset })}
        >
          {(form) => (
            <>
              <TextInput label="Address to invite" inputMode="email" {...form.getInputProps("email")} />
              <Checkbox label="As an admin" {...form.getInputProps("is_admin", { type: "checkbox" })} />
            </>
          )}
        </SaveForm>
        {invite.data && (
          <Stack gap={6}>
            <Text size="sm">
              {invite.data.mailed ? "This link is on its way to" : "Send this link to"} {invite.variables.email}. It is
              not shown again.
            </Text>
            <Copyable label="the invite link">{new URL(invite.data.link, location.origin).href}</Copyable>
          </Stack>
        )}
        {open.length > 0 && (
          <DataTable
            label="Open invites"
            rows={open}
            columns={{
              Invited: ({ email, is_admin }) => (is_admin ? `${email} (admin)` : email),
              Expires: ({ expires_at }) => <Time at={expires_at} />,
              Actions: ({ id }) => (
                <Button variant="subtle" color="gray" onClick={() => withdraw.mutate({ id })}>
                  Withdraw
                </Button>
              ),
            }}
          />
        )}
      </Stack>
    </Section>
  );
}
