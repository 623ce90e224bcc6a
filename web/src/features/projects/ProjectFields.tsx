import { ActionIcon, Button, ColorInput, Group, Input, Select, Stack, Textarea, TextInput } from "@mantine/core";
import { PlusIcon, XIcon } from "lucide-react";

import type { Schemas } from "@/api/client";
import type { RecordFormState } from "@/app/feature";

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
      <Input.Wrapper
        label="Repositories"
        labelElement="div"
        description="Your Claude sessions in these get this project’s records."
      >
        {form.values.repos.map((_, index) => (
          <Group key={index} gap="xs" mt={6} wrap="nowrap">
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
            <ActionIcon aria-label="Remove the repository" onClick={() => form.removeListItem("repos", index)}>
              <XIcon />
            </ActionIcon>
          </Group>
        ))}
        <Button
          variant="default"
          mt={6}
          leftSection={<PlusIcon size={14} />}
          onClick={() => form.insertListItem("repos", { remote: "", subpath: "" })}
        >
          Add a repository
        </Button>
      </Input.Wrapper>
    </Stack>
  );
}
