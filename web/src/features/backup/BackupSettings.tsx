import { Alert, Button, Group, NumberInput, PasswordInput, Stack, Switch, Text, TextInput } from "@mantine/core";

import type { Schemas } from "@/api/client";
import { useApi, useWrite } from "@/api/queries";
import { useMe } from "@/app/session";
import { SaveForm } from "@/ui/SaveForm";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";
import { Time } from "@/ui/Time";

import { Restore } from "./Restore";

export default function BackupSettings() {
  const { is_admin } = useMe();
  const settings = useApi("GET /api/settings/backup", {}, { enabled: is_admin });
  if (!is_admin) return null;
  const download = (
    <Button component="a" href="/api/admin/backup" download variant="default">
      Download a backup
    </Button>
  );
  return (
    <>
      <Section
        title="Backup"
        description="Everyone’s records and accounts. Keep secret.key, or SCRIBE_SECRET_KEY, beside it."
        actions={download}
      >
        <Loaded query={settings}>{(stored) => <Schedule stored={stored} />}</Loaded>
      </Section>
      <Restore />
    </>
  );
}

function Schedule({ stored }: { stored: Schemas["BackupSettings"] }) {
  const { is_scheduled, target, keep, s3_endpoint, s3_region, s3_access_key } = stored;
  const save = useWrite("PATCH /api/settings/backup", { done: "Saved." });
  const start = useWrite("POST /api/admin/backup", { done: "The backup has started." });
  return (
    <Stack>
      {stored.problem && (
        <Alert color="red" p="sm">
          The last backup failed. {stored.problem}
        </Alert>
      )}
      <SaveForm
        initial={{
          is_scheduled,
          target,
          keep,
          s3_endpoint: s3_endpoint ?? "",
          s3_region,
          s3_access_key,
          s3_secret_key: "",
        }}
        write={save}
        onSave={(values) =>
          save.mutate({
            ...values,
            s3_endpoint: values.s3_endpoint || null,
            s3_secret_key: values.s3_secret_key || undefined,
          })
        }
        actions={
          <Button variant="default" onClick={() => start.mutate({})}>
            Back up now
          </Button>
        }
      >
        {(form) => (
          <>
            <Switch label="Back up every day" {...form.getInputProps("is_scheduled", { type: "checkbox" })} />
            <Group gap="xs" align="end">
              <TextInput
                flex="1 1 220px"
                label="Folder, or s3://bucket/prefix"
                placeholder={stored.default_target}
                {...form.getInputProps("target")}
              />
              <NumberInput
                w={120}
                label="Archives kept"
                min={1}
                max={3650}
                allowDecimal={false}
                {...form.getInputProps("keep")}
              />
            </Group>
            {form.values.target.startsWith("s3://") && (
              <>
                <Group gap="xs" grow>
                  <TextInput label="Endpoint" placeholder="AWS" {...form.getInputProps("s3_endpoint")} />
                  <TextInput label="Region" {...form.getInputProps("s3_region")} />
                </Group>
                <Group gap="xs" grow>
                  <TextInput label="Access key" autoComplete="off" {...form.getInputProps("s3_access_key")} />
                  <PasswordInput
                    label="Secret key"
                    autoComplete="new-password"
                    placeholder={stored.has_s3_secret_key ? "Unchanged" : ""}
                    {...form.getInputProps("s3_secret_key")}
                  />
                </Group>
              </>
            )}
          </>
        )}
      </SaveForm>
      <Text size="sm" c="dimmed">
        Last backup: {stored.last_success_at ? <Time at={stored.last_success_at} /> : "none yet"}
      </Text>
    </Stack>
  );
}
