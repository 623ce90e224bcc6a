import { ActionIcon, Autocomplete, Button, Group, Modal, NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useDisclosure } from "@mantine/hooks";
import { XIcon } from "lucide-react";

import type { Schemas } from "@/api/client";
import { useApi, useWrite } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { SaveForm } from "@/ui/SaveForm";
import { Section } from "@/ui/Section";
import { Loaded, Problem } from "@/ui/states";

type Role = Schemas["ShareListing"]["role"];

const ROLES = [
  { value: "viewer", label: "Can view" },
  { value: "editor", label: "Can edit" },
  { value: "admin", label: "Can share" },
];

export default function ShareButton({ record }: { record: AnyRecord }) {
  const [opened, dialog] = useDisclosure();
  if (record.role !== "owner" && record.role !== "admin") return null;
  return (
    <>
      <Button variant="default" onClick={dialog.open}>
        Share
      </Button>
      <Modal opened={opened} onClose={dialog.close} title={`Share “${record.title}”`} size="lg">
        <Stack gap="lg">
          <Invitation record={record} />
          <Grants record={record} />
          {record.kind === "project" && record.role === "owner" && <Handover id={record.id} />}
        </Stack>
      </Modal>
    </>
  );
}

function Invitation({ record }: { record: AnyRecord }) {
  const groups = useApi("GET /api/groups", { limit: 200 }).data?.items ?? [];
  const form = useForm({ initialValues: { who: "", role: "viewer" as Role } });
  const share = useWrite("POST /api/records/{id}/shares", {
    quiet: true,
    onSuccess: () => form.setFieldValue("who", ""),
  });
  const submit = form.onSubmit(({ who, role }) => {
    const group = groups.find(({ name }) => name === who.trim());
    share.mutate({ id: record.id, role, ...(group ? { group_id: group.id } : { email: who }) });
  });
  return (
    <form onSubmit={submit}>
      <Stack gap="xs">
        <Group gap="xs">
          <Autocomplete
            flex="1 1 200px"
            aria-label="Email address or group"
            placeholder="Email address or group"
            data={groups.map(({ name }) => name)}
            openOnFocus={false}
            data-autofocus
            {...form.getInputProps("who")}
          />
          <NativeSelect aria-label="Role" data={ROLES} {...form.getInputProps("role")} />
          <Button type="submit" loading={share.isPending}>
            Add
          </Button>
        </Group>
        <Problem error={share.error} />
      </Stack>
    </form>
  );
}

function Grants({ record: { id, kind, project } }: { record: AnyRecord }) {
  const change = useWrite("POST /api/records/{id}/shares");
  const revoke = useWrite("DELETE /api/records/{id}/shares/{share_id}");
  const reach =
    kind === "project"
      ? "A share covers everything in the project."
      : project
        ? `Whoever can see ${project} can see this too.`
        : "";
  return (
    <Loaded query={useApi("GET /api/records/{id}/shares", { id, limit: 200 })}>
      {({ items }) => (
        <Stack gap="xs">
          {items.map(({ id: share_id, name, email, group_id, role }) => (
            <Group key={share_id} gap="xs" wrap="nowrap">
              <Text size="sm" flex={1} truncate>
                {name}{" "}
                <Text span c="dimmed" inherit>
                  {email ?? "group"}
                </Text>
              </Text>
              <NativeSelect
                aria-label={`Role of ${name}`}
                data={ROLES}
                value={role}
                onChange={(event) => change.mutate({ id, email, group_id, role: event.target.value as Role })}
              />
              <ActionIcon aria-label={`Remove ${name}`} onClick={() => revoke.mutate({ id, share_id })}>
                <XIcon />
              </ActionIcon>
            </Group>
          ))}
          <Text size="sm" c="dimmed">
            {items.length ? "" : "Not shared with anyone yet. "}
            {reach}
          </Text>
        </Stack>
      )}
    </Loaded>
  );
}

function Handover({ id }: { id: number }) {
  const handOver = useWrite("POST /api/projects/{id}/owner", { done: "The project has a new owner." });
  return (
    <Section
      title="Hand over"
      description="Only the owner can delete a project. You keep the right to edit and share it."
    >
      <SaveForm
        initial={{ email: "" }}
        write={handOver}
        verb="Make them the owner"
        onSave={({ email }) => handOver.mutate({ id, email })}
      >
        {(form) => (
          <TextInput
            aria-label="The new owner’s address"
            placeholder="The new owner’s address"
            required
            {...form.getInputProps("email")}
          />
        )}
      </SaveForm>
    </Section>
  );
}
