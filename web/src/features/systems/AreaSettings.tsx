import { ActionIcon, Button, Group, Stack, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { Trash2Icon } from "lucide-react";
import { useState } from "react";

import type { Schemas } from "@/api/client";
import { useApi, useWrite } from "@/api/queries";
import { Confirm } from "@/ui/Confirm";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";

export default function AreaSettings() {
  return (
    <Section
      title="Shared areas"
      description="Each system points at one, so that like parts of different projects can be found together."
    >
      <Stack gap="xs">
        <AreaForm />
        <Loaded query={useApi("GET /api/areas")}>
          {({ items }) => items.map((area) => <AreaForm key={area.id} area={area} />)}
        </Loaded>
      </Stack>
    </Section>
  );
}

/** Without `area`, it adds one. */
function AreaForm({ area }: { area?: Schemas["SharedArea"] }) {
  const form = useForm({ initialValues: { name: area?.name ?? "", description: area?.description ?? "" } });
  const [removing, setRemoving] = useState(false);
  const create = useWrite("POST /api/areas", { onSuccess: () => form.reset() });
  const update = useWrite("PATCH /api/areas/{id}", { onSuccess: () => form.resetDirty() });
  const remove = useWrite("DELETE /api/areas/{id}");
  const name = area?.name ?? "the new area";
  return (
    <form
      onSubmit={form.onSubmit((values) => (area ? update.mutate({ id: area.id, ...values }) : create.mutate(values)))}
    >
      <Group gap="xs" wrap="nowrap">
        <TextInput
          flex={1}
          aria-label={`Name of ${name}`}
          placeholder="New area"
          maxLength={60}
          required
          {...form.getInputProps("name")}
        />
        <TextInput
          flex={2}
          aria-label={`Scope of ${name}`}
          placeholder="What it covers"
          {...form.getInputProps("description")}
        />
        <Group w={56} justify="center">
          {!area || form.isDirty() ? (
            <Button type="submit">{area ? "Save" : "Add"}</Button>
          ) : (
            <ActionIcon aria-label={`Remove ${name}`} onClick={() => setRemoving(true)}>
              <Trash2Icon />
            </ActionIcon>
          )}
        </Group>
      </Group>
      {area && removing && (
        <Confirm
          title={`Remove ${name}?`}
          verb="Remove"
          onConfirm={() => remove.mutate({ id: area.id })}
          onClose={() => setRemoving(false)}
        >
          Its systems stay, in every project, without an area.
        </Confirm>
      )}
    </form>
  );
}
