import { Button, PasswordInput, Stack, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";

import { queryClient, useWrite } from "@/api/queries";
import { Doorway } from "@/ui/Doorway";
import { Problem } from "@/ui/states";

import { Slot } from "./Slot";

export default function SignIn({ needsSetup }: { needsSetup: boolean }) {
  const form = useForm({ initialValues: { email: "", password: "" } });
  // What an expired session had read may belong to someone else.
  const signIn = useWrite("POST /api/auth/login", { quiet: true, onSuccess: () => void queryClient.resetQueries() });
  return (
    <Doorway title="Sign in to Scribe">
      <form onSubmit={form.onSubmit((values) => signIn.mutate(values))}>
        <Stack>
          <TextInput
            label="Email"
            inputMode="email"
            autoComplete="username"
            autoCapitalize="none"
            autoFocus
            required
            withAsterisk={false}
            {...form.getInputProps("email")}
          />
          <PasswordInput
            label="Password"
            autoComplete="current-password"
            required
            withAsterisk={false}
            {...form.getInputProps("password")}
          />
          <Problem error={signIn.error} />
          <Button type="submit" size="sm" loading={signIn.isPending}>
            Sign in
          </Button>
        </Stack>
      </form>
      <Slot name="sign-in" />
      {needsSetup && (
        <Text size="sm" c="dimmed">
          This Scribe has no admin yet. To create one, open the setup link that the server printed when it started.
        </Text>
      )}
    </Doorway>
  );
}
