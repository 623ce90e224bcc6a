import { Button, PasswordInput, Stack, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useMutation } from "@tanstack/react-query";

import { api } from "@/api/client";
import { Problem } from "@/ui/states";

interface Entered {
  name: string | null;
  email: string;
  password: string;
}

interface Props {
  /** Besides the password. Asking for a name means that the account is new. */
  asks: ("name" | "email")[];
  verb: string;
  /** A call that signs the user in. */
  send: (entered: Entered) => Promise<unknown>;
}

/** Chooses a password, and enters the app. */
export function EntryForm({ asks, verb, send }: Props) {
  const form = useForm({
    initialValues: { name: "", email: "", password: "" },
    validate: { password: (password) => (password.length < 8 ? "Use at least 8 characters." : null) },
  });
  const enter = useMutation({
    mutationFn: async (values: typeof form.values) => {
      await send({ ...values, name: values.name.trim() || null });
      if (asks.includes("name")) {
        const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
        await api("PATCH /api/settings/general", { time_zone }).catch(() => {}); // a zone it does not know stays UTC
      }
      location.replace("/"); // a fresh load, since what has been read so far may be someone else's
    },
  });
  return (
    <form onSubmit={form.onSubmit((values) => enter.mutate(values))}>
      <Stack>
        {asks.includes("name") && (
          <TextInput label="Name" autoComplete="name" autoFocus {...form.getInputProps("name")} />
        )}
        {asks.includes("email") && (
          <TextInput
            label="Email"
            inputMode="email"
            autoComplete="username"
            autoCapitalize="none"
            required
            withAsterisk={false}
            {...form.getInputProps("email")}
          />
        )}
        <PasswordInput label="Password" autoComplete="new-password" {...form.getInputProps("password")} />
        <Problem error={enter.error} />
        <Button type="submit" size="sm" loading={enter.isPending || enter.isSuccess}>
          {verb}
        </Button>
      </Stack>
    </form>
  );
}
