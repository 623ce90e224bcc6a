import { Button, FileInput, Stack, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, ApiError } from "@/api/client";
import { refresh, useApi } from "@/api/queries";
import { Section } from "@/ui/Section";
import { Problem } from "@/ui/states";

export function Restore() {
  const [file, setFile] = useState<File | null>(null);
  /** Each address in the backup that is in use here, with the one that it is to have. */
  const [addresses, setAddresses] = useState<Record<string, string>>({});
  const pairs = Object.entries(addresses);
  const restore = useMutation({
    mutationFn: (backup: File) =>
      api("POST /api/admin/restore", { accounts: pairs.map((pair) => pair.join("=")) }, backup),
    onSuccess: () => {
      setAddresses({});
      return refresh();
    },
    onError: (error) => {
      if (!asksAboutAccounts(error)) return;
      const accounts = error.details.accounts as { email: string; exists: boolean }[];
      setAddresses(Object.fromEntries(accounts.filter(({ exists }) => exists).map(({ email }) => [email, email])));
    },
  });
  const progress = useApi("GET /api/admin/restore", {}, { enabled: restore.isPending, refetchInterval: 1000 });
  const choose = (chosen: File | null) => {
    setFile(chosen);
    setAddresses({});
    restore.reset();
  };
  return (
    <Section
      title="Restore"
      description="Adds what a backup holds and this instance lacks. Nothing here is overwritten, and no old key or share returns."
    >
      <Stack maw={460}>
        <FileInput label="Backup file" placeholder="Choose a .tar" accept=".tar" value={file} onChange={choose} />
        {pairs.length > 0 && (
          <Text size="sm">
            These addresses have an account here and in the backup. Leave one as it is if both are the same person, or
            give the backup’s account another address.
          </Text>
        )}
        {pairs.map(([old, address]) => (
          <TextInput
            key={old}
            label={`${old} becomes`}
            value={address}
            onChange={(event) => setAddresses({ ...addresses, [old]: event.target.value })}
          />
        ))}
        <Problem error={asksAboutAccounts(restore.error) ? null : restore.error} />
        <Button
          w="fit-content"
          disabled={!file}
          loading={restore.isPending}
          onClick={() => file && restore.mutate(file)}
        >
          {pairs.length ? "Confirm and restore" : "Restore"}
        </Button>
        <Text size="sm" role="status">
          {restore.isPending && (progress.data?.step || "Uploading")}
          {restore.data &&
            `Restored ${restore.data.records.toLocaleString()} records and ${restore.data.users} accounts.`}
        </Text>
      </Stack>
    </Section>
  );
}

function asksAboutAccounts(error: Error | null): error is ApiError {
  return error instanceof ApiError && error.code === "confirm_accounts";
}
