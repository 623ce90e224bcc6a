import { ColorInput, Group, Select, Stack, Textarea, TextInput } from "@mantine/core";

import type { Schemas } from "@/api/client";
import type { RecordFormState } from "@/app/feature";
import { ListField } from "@/ui/ListField";

import { STATUS_OPTIONS } from "./status";

type Own = Pick<Schemas["Project"], "goal" | "status" | "color" | "repos">;

const SWATCHES = ["#5558d9", "#228be6", "#12b886", "#82c91e", "#fab005", "#fd7e14", "#e64980"];

export default function ProjectFields({ form }: { form: RecordFormState<Own> }) {
  return (
    <Stack gap="sm" my="xs">
      <Textarea
        label="Goal"
        description="Claude reads it at the start of every session in this project."
        autosize
        {...form.getInputProps("goal")}
      />
      <Group grow>
        <Select label="Status" data={STATUS_OPTIONS} allowDeselect={false} {...form.getInputProps("status")} />
        <ColorInput
          label="Colour"
          placeholder="None"
          swatches={SWATCHES}
          withPicker={false}
          withEyeDropper={false}
          fixOnBlur={false}
          closeOnColorSwatchClick
          value={form.values.color ?? ""}
          onChange={(color) => form.setFieldValue("color", color || null)}
        />
      </Group>
      <ListField
        label="Repositories"
        description="Your Claude sessions in these get this project’s records."
        noun="repository"
        onAdd={() => form.insertListItem("repos", { remote: "", subpath: "" })}
        onRemove={(index) => form.removeListItem("repos", index)}
        rows={form.values.repos.map((_, index) => (
          <>
            <TextInput
              flex={2}
              aria-label="Remote"
              placeholder="git@example.com:acme/shop.git"
              {...form.getInputProps(`repos.${index}.remote`)}
            />
            <TextInput
              flex={1}
              aria-label="Folder"
              placeholder="Folder, in a monorepo"
              {...form.getInputProps(`repos.${index}.subpath`)}
            />
          </>
        ))}
      />
    </Stack>
  );
}
