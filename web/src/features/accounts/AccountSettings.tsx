import { Badge, Button, PasswordInput, TextInput } from "@mantine/core";

import { useApi, useWrite } from "@/api/queries";
import { useMe } from "@/app/session";
import { DataTable } from "@/ui/DataTable";
import { SaveForm } from "@/ui/SaveForm";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";
import { Time } from "@/ui/Time";

export default function AccountSettings() {
  const me = useMe();
  const rename = useWrite("PATCH /api/auth/me", { done: "Name saved." });
  const changeEmail = useWrite("POST /api/auth/email");
  const changePassword = useWrite("POST /api/auth/password", { done: "Password changed." });
  const unconfirmed =
    "Your address is not confirmed, so nothing can be shared with you. Save it again for a new link, or ask an admin.";
  return (
    <>
      <Section title="Name" description="Others see it on what you write and share.">
        <SaveForm initial={{ name: me.name }} write={rename} onSave={(values) => rename.mutate(values)}>
          {(form) => <TextInput aria-label="Name" autoComplete="name" {...form.getInputProps("name")} />}
        </SaveForm>
      </Section>
      <Section title="Email" description={me.email_verified ? undefined : unconfirmed}>
        <SaveForm
          key={me.email}
          initial={{ email: me.email, current_password: "" }}
          write={changeEmail}
          verb="Change email"
          onSave={(values) => changeEmail.mutate(values)}
        >
          {(form) => (
            <>
              <TextInput label="Address" inputMode="email" autoComplete="email" {...form.getInputProps("email")} />
              {me.has_password && (
                <PasswordInput
                  label="Your password"
                  autoComplete="current-password"
                  {...form.getInputProps("current_password")}
                />
              )}
            </>
          )}
        </SaveForm>
      </Section>
      <Section title="Password" description="Changing it signs you out everywhere else.">
        <SaveForm
          initial={{ current_password: "", password: "" }}
          write={changePassword}
          verb="Change password"
          onSave={(values, form) => changePassword.mutate(values, { onSuccess: form.reset })}
        >
          {(form) => (
            <>
              {me.has_password && (
                <PasswordInput
                  label="Current password"
                  autoComplete="current-password"
                  {...form.getInputProps("current_password")}
                />
              )}
              <PasswordInput label="New password" autoComplete="new-password" {...form.getInputProps("password")} />
            </>
          )}
        </SaveForm>
      </Section>
      <Sessions />
    </>
  );
}

function browserName(userAgent: string) {
  const first = (...names: string[]) => names.find((name) => userAgent.includes(name));
  const browser = first("Firefox", "Edg", "Chrome", "Safari")?.replace("Edg", "Edge");
  const system = first("Android", "iPhone", "iPad", "Windows", "Mac", "Linux");
  return browser && system ? `${browser} on ${system}` : userAgent || "Unknown";
}

function Sessions() {
  const sessions = useApi("GET /api/auth/sessions", { limit: 200 });
  const endOthers = useWrite("DELETE /api/auth/sessions", { done: "Signed out everywhere else." });
  const button = (
    <Button variant="default" disabled={(sessions.data?.total ?? 0) < 2} onClick={() => endOthers.mutate({})}>
      Sign out the others
    </Button>
  );
  return (
    <Section title="Sessions" actions={button}>
      <Loaded query={sessions}>
        {({ items }) => (
          <DataTable
            label="Signed-in browsers"
            rows={items}
            columns={{
              Browser: (session) => (
                <>
                  {browserName(session.user_agent)} {session.is_current && <Badge>This one</Badge>}
                </>
              ),
              "Signed in": (session) => <Time at={session.created_at} />,
              "Last used": (session) => <Time at={session.last_used_at} />,
            }}
          />
        )}
      </Loaded>
    </Section>
  );
}
