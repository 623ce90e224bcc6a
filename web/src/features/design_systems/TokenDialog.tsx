import { Button, Group, Modal, Select, SimpleGrid, Stack, Textarea, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";

import type { Schemas } from "@/api/client";
import { useWrite } from "@/api/queries";
import { Problem } from "@/ui/states";

import { CATEGORIES, type Token } from "./values";

type Written = Schemas["DesignSystem"]["tokens"][number];

interface Props {
  system: Schemas["DesignSystem"];
  /** Without one, it adds a token. With an inherited one, it overrides that. */
  token?: Token;
  onClose: () => void;
}

/** A composite value is edited as JSON. */
const asText = (value?: Written["value"] | null) =>
  typeof value === "string" ? value : value ? JSON.stringify(value) : "";

function fromText(text: string): Written["value"] {
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text; // such as "{color.accent}"
  }
}

export function TokenDialog({ system, token, onClose }: Props) {
  const own = system.tokens.find(({ name }) => name === token?.name);
  const overrides = Boolean(token && (token.overrides || token.source_id !== system.id));
  const form = useForm({
    initialValues: {
      name: token?.name ?? "",
      category: own?.category ?? null,
      value: asText(own?.value ?? token?.written ?? token?.value),
      light: asText(own?.light),
      dark: asText(own ? own.dark : token?.dark),
      purpose: own?.purpose ?? "",
      reason: own?.reason ?? "",
    },
  });
  const update = useWrite("PATCH /api/design-systems/{id}", { onSuccess: onClose, quiet: true });
  const save = form.onSubmit(({ value, light, dark, ...rest }) => {
    const values = { value: fromText(value), light: fromText(light) || null, dark: fromText(dark) || null };
    const remove_tokens = own && own.name !== rest.name ? [own.name] : [];
    update.mutate({ id: system.id, set_tokens: [{ ...rest, ...values, type: own?.type }], remove_tokens });
  });
  const categories = Object.entries(CATEGORIES).map(([value, label]) => ({ value, label }));
  return (
    <Modal opened onClose={onClose} title={token ? `${own ? "Edit" : "Override"} ${token.name}` : "Add a token"}>
      <form onSubmit={save}>
        <Stack gap="sm">
          <SimpleGrid cols={2}>
            <TextInput label="Name" placeholder="color.accent" required {...form.getInputProps("name")} />
            <Select
              label="Category"
              placeholder="By name and value"
              data={categories}
              {...form.getInputProps("category")}
            />
          </SimpleGrid>
          <Textarea
            label="Value"
            description="CSS, in which {another.token} is a reference."
            autosize
            required
            {...form.getInputProps("value")}
          />
          <SimpleGrid cols={2}>
            <Textarea label="In light mode" placeholder="The same" autosize {...form.getInputProps("light")} />
            <Textarea label="In dark mode" placeholder="The same" autosize {...form.getInputProps("dark")} />
          </SimpleGrid>
          <TextInput label="Purpose" placeholder={token?.purpose} {...form.getInputProps("purpose")} />
          {system.has_parent && (
            <TextInput label="Why it departs from the parent" required={overrides} {...form.getInputProps("reason")} />
          )}
          <Problem error={update.error} />
          <Group>
            {own && (
              <Button variant="default" onClick={() => update.mutate({ id: system.id, remove_tokens: [own.name] })}>
                {overrides ? "Inherit again" : "Remove"}
              </Button>
            )}
            <Button type="submit" ml="auto" loading={update.isPending}>
              Save
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
