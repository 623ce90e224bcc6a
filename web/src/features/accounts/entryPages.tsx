import { Anchor, Button, Stack, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { Link, Navigate } from "@tanstack/react-router";

import { api } from "@/api/client";
import { useApi, useWrite } from "@/api/queries";
import { useUrlState } from "@/app/url";
import { Doorway } from "@/ui/Doorway";
import { Problem } from "@/ui/states";

import { EntryForm } from "./EntryForm";

const backToSignIn = (
  <Anchor component={Link} to="/" size="sm" ta="center">
    Back to signing in
  </Anchor>
);

export function SetupPage() {
  const [{ token = "" }] = useUrlState();
  if (useApi("GET /api/auth/options", {}, { staleTime: Infinity }).data?.needs_setup === false)
    return <Navigate to="/" replace />;
  return (
    <Doorway title="Welcome to Scribe">
      <Text size="sm" c="dimmed">
        Create the first account. It will be this Scribe’s admin.
      </Text>
      <EntryForm
        asks={["name", "email"]}
        verb="Create account"
        send={(entered) => api("POST /api/auth/setup", { ...entered, token })}
      />
    </Doorway>
  );
}

export function InvitePage() {
  const [{ token = "" }] = useUrlState();
  return (
    <Doorway title="You are invited to Scribe">
      <EntryForm
        asks={["name"]}
        verb="Create account"
        send={({ name, password }) => api("POST /api/auth/invite", { name, password, token })}
      />
    </Doorway>
  );
}

export function RegisterPage() {
  return (
    <Doorway title="Create your account">
      <EntryForm
        asks={["name", "email"]}
        verb="Create account"
        send={(entered) => api("POST /api/auth/register", entered)}
      />
      {backToSignIn}
    </Doorway>
  );
}

export function ResetPage() {
  const [{ token = "" }] = useUrlState();
  return (
    <Doorway title="Choose a new password">
      <EntryForm
        asks={[]}
        verb="Set password"
        send={({ password }) => api("POST /api/auth/reset", { password, token })}
      />
      {backToSignIn}
    </Doorway>
  );
}

export function ForgotPage() {
  const form = useForm({ initialValues: { email: "" } });
  const ask = useWrite("POST /api/auth/forgot", { quiet: true });
  return (
    <Doorway title="Reset your password">
      {ask.isSuccess ? (
        <Text size="sm" role="status">
          If {form.values.email} has an account, a link is on its way. It works for an hour.
        </Text>
      ) : (
        <form onSubmit={form.onSubmit((values) => ask.mutate(values))}>
          <Stack>
            <TextInput
              label="Email"
              inputMode="email"
              autoComplete="username"
              autoFocus
              {...form.getInputProps("email")}
            />
            <Problem error={ask.error} />
            <Button type="submit" size="sm" loading={ask.isPending}>
              Send a link
            </Button>
          </Stack>
        </form>
      )}
      {backToSignIn}
    </Doorway>
  );
}
