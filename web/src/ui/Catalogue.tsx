import { ActionIcon, Button, Group, Stack, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { Trash2Icon } from "lucide-react";
import { useState } from "react";

import { useApi, useWrite } from "@/api/queries";

import { Confirm } from "./Confirm";
import { Loaded } from "./states";

interface Props {
  collection: "/api/areas" | "/api/platforms";
  noun: string;
  /** What becomes of the things that point at a removed entry. */
  onceRemoved: string;
}

type Entry = { id: number; name: string; description: string };

/** An admin's list of names and descriptions, edited in place. */
export function Catalogue(props: Props) {
  return (
    <Stack gap="xs">
      <EntryForm {...props} />
      <Loaded query={useApi(`GET ${props.collection}`)}>
        {({ items }) => items.map((entry) => <EntryForm key={entry.id} {...props} entry={entry} />)}
      </Loaded>
    </Stack>
  );
}

/** Without `entry`, it adds one. */
function EntryForm({ collection, noun, onceRemoved, entry }: Props & { entry?: Entry }) {
  const form = useForm({ initialValues: { name: entry?.name ?? "", description: entry?.description ?? "" } });
  const [removing, setRemoving] = useState(false);
  const create = useWrite(`POST ${collection}`, { onSuccess: () => form.reset() });
  const update = useWrite(`PATCH ${collection}/{id}`, { onSuccess: () => form.resetDirty() });
  const remove = useWrite(`DELETE ${collection}/{id}`);
  const name = entry?.name ?? `the new ${noun}`;
  return (
    <form
      onSubmit={form.onSubmit((values) => (entry ? update.mutate({ id: entry.id, ...values }) : create.mutate(values)))}
    >
      <Group gap="xs" wrap="nowrap">
        <TextInput
          flex="1 0 7.5rem"
          aria-label={`Name of ${name}`}
          placeholder={`New ${noun}`}
          maxLength={60}
          required
          {...form.getInputProps("name")}
        />
        <TextInput
          flex={4}
          aria-label={`Scope of ${name}`}
          placeholder="What it covers"
          {...form.getInputProps("description")}
        />
        <Group w={56} justify="center">
          {!entry || form.isDirty() ? (
            <Button type="submit">{entry ? "Save" : "Add"}</Button>
          ) : (
            <ActionIcon aria-label={`Remove ${name}`} onClick={() => setRemoving(true)}>
              <Trash2Icon />
            </ActionIcon>
          )}
        </Group>
      </Group>
      {entry && removing && (
        <Confirm
          title={`Remove ${name}?`}
          verb="Remove"
          onConfirm={() => remove.mutate({ id: entry.id })}
          onClose={() => setRemoving(false)}
        >
          {onceRemoved}
        </Confirm>
      )}
    </form>
  );
}
