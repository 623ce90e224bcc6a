import { Button, PasswordInput, Stack, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useMutation } from "@tanstack/react-query";
import { Navigate } from "@tanstack/react-router";

import { api } from "@/api/client";
import { useApi } from "@/api/queries";
import { useUrlState } from "@/app/url";
import { Doorway } from "@/ui/Doorway";
import { Problem } from "@/ui/states";

export default function SetupPage() {
  const [{ token = "" }] = useUrlState();
  const options = useApi("GET /api/auth/options");
  const form = useForm({
    initialValues: { name: "", email: "", password: "" },
    validate: { password: (password) => (password.length < 8 ? "Use at least 8 characters." : null) },
  });
  const setUp = useMutation({
    mutationFn: async ({ name, ...account }: typeof form.values) => {
      await api("POST /api/auth/setup", { ...account, name: name.trim() || null, token });
      const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
      await api("PATCH /api/settings/general", { time_zone }).catch(() => {}); // a zone it does not know stays UTC
      await options.refetch();
    },
  });
  if (options.data?.needs_setup === false) return <Navigate to="/" replace />;
  return (
    <Doorway title="Welcome to Scribe">
      <Text size="sm" c="dimmed">
        Create the first account. It will be this Scribe’s admin.
      </Text>
      <form onSubmit={form.onSubmit((values) => setUp.mutate(values))}>
        <Stack>
          <TextInput label="Name" autoComplete="name" autoFocus {...form.getInputProps("name")} />
          <TextInput
            label="Email"
            inputMode="email"
            autoComplete="username"
            autoCapitalize="none"
            required
            withAsterisk={false}
            {...form.getInputProps("email")}
          />
          <PasswordInput label="Password" autoComplete="new-password" {...form.getInputProps("password")} />
          <Problem error={setUp.error} />
          <Button type="submit" size="sm" loading={setUp.isPending}>
            Create account
          </Button>
        </Stack>
      </form>
    </Doorway>
  );
}
