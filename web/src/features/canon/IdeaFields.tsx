import { Checkbox, SimpleGrid, Textarea } from "@mantine/core";

import type { Schemas } from "@/api/client";
import type { RecordFormState } from "@/app/feature";
import { ProjectPicker } from "@/records/ProjectPicker";

import { PlatformsPicker } from "./PlatformsPicker";

type Own = Pick<Schemas["Idea"], "why" | "when_to_apply" | "platforms" | "exemplar_id" | "retired"> & {
  minor?: boolean;
};

export default function IdeaFields({ form, record }: { form: RecordFormState<Own>; record?: Schemas["Idea"] }) {
  return (
    <SimpleGrid cols={{ base: 1, sm: 2 }}>
      <Textarea label="Why" autosize minRows={2} maxLength={4000} {...form.getInputProps("why")} />
      <Textarea
        label="When it applies"
        autosize
        minRows={2}
        maxLength={4000}
        {...form.getInputProps("when_to_apply")}
      />
      <PlatformsPicker {...form.getInputProps("platforms")} />
      <ProjectPicker
        label="Done well in"
        value={form.values.exemplar_id}
        onChange={(id) => form.setFieldValue("exemplar_id", id)}
      />
      {record && (
        <>
          <Checkbox
            label="Only a rewording: answers stand"
            checked={form.values.minor ?? false}
            onChange={(event) => form.setFieldValue("minor", event.currentTarget.checked)}
          />
          <Checkbox label="Retired: it needs no answers" {...form.getInputProps("retired", { type: "checkbox" })} />
        </>
      )}
    </SimpleGrid>
  );
}
