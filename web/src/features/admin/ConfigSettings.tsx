import { Button, Group, NativeSelect, NumberInput, PasswordInput, Stack, TagsInput, TextInput } from "@mantine/core";

import { useApi, useWrite } from "@/api/queries";
import { Slot } from "@/app/Slot";
import { Copyable } from "@/ui/Copyable";
import { SaveForm } from "@/ui/SaveForm";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";

import { InstanceState } from "./InstanceState";

export default function ConfigSettings() {
  const connection = useApi("GET /api/connection");
  return (
    <>
      <Network />
      <Section title="Plugin" description="Claude Code installs the plugin from this server, so the two always match.">
        <Loaded query={connection}>
          {({ url }) => <Copyable label="the plugin’s address">{`${url}/plugin.git`}</Copyable>}
        </Loaded>
      </Section>
      <Mail />
      <Slot name="config-settings" />
      <InstanceState />
    </>
  );
}

function Network() {
  const save = useWrite("PATCH /api/settings/instance", { done: "Saved." });
  return (
    <Section title="Network">
      <Loaded query={useApi("GET /api/settings/instance")}>
        {({ public_url, allowed_hosts }) => (
          <SaveForm
            initial={{ public_url: public_url ?? "", allowed_hosts }}
            write={save}
            onSave={(values) => save.mutate({ ...values, public_url: values.public_url.trim() || null })}
          >
            {(form) => (
              <>
                <TextInput
                  label="Public URL"
                  description="Links in mail, webhooks and the install line are built from it."
                  placeholder={location.origin}
                  {...form.getInputProps("public_url")}
                />
                <TagsInput
                  label="Allowed private hosts"
                  description="Scribe calls a forge or SearXNG at a private address only if it is listed here."
                  placeholder="git.internal:3000"
                  splitChars={[",", " "]}
                  {...form.getInputProps("allowed_hosts")}
                />
              </>
            )}
          </SaveForm>
        )}
      </Loaded>
    </Section>
  );
}

const SECURITY = [
  { value: "starttls", label: "STARTTLS" },
  { value: "tls", label: "TLS" },
  { value: "none", label: "None" },
];

function Mail() {
  const save = useWrite("PATCH /api/settings/mail", { done: "Saved." });
  const test = useWrite("POST /api/settings/mail/test", { done: "The mail server took a test mail for you." });
  return (
    <Section title="Mail" description="For invites, password resets and notifications. Links need the public URL too.">
      <Loaded query={useApi("GET /api/settings/mail")}>
        {({ host, port, security, sender, username, has_password }) => (
          <SaveForm
            initial={{ host, port, security, sender, username, password: "" }}
            write={save}
            onSave={(values) => save.mutate({ ...values, password: values.password || undefined })}
            actions={
              <Button variant="default" disabled={!host} loading={test.isPending} onClick={() => test.mutate({})}>
                Send a test mail
              </Button>
            }
          >
            {(form) => (
              <Stack>
                <Group gap="xs" align="end">
                  <TextInput flex="1 1 180px" label="SMTP host" {...form.getInputProps("host")} />
                  <NumberInput w={80} label="Port" hideControls allowDecimal={false} {...form.getInputProps("port")} />
                  <NativeSelect label="Security" data={SECURITY} {...form.getInputProps("security")} />
                </Group>
                <TextInput label="Sender’s address" {...form.getInputProps("sender")} />
                <Group gap="xs" grow>
                  <TextInput label="User name" autoComplete="off" {...form.getInputProps("username")} />
                  <PasswordInput
                    label="Password"
                    autoComplete="new-password"
                    placeholder={has_password ? "Unchanged" : ""}
                    {...form.getInputProps("password")}
                  />
                </Group>
              </Stack>
            )}
          </SaveForm>
        )}
      </Loaded>
    </Section>
  );
}
