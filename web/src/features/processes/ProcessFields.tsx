import { Textarea } from "@mantine/core";

import type { RecordFormState } from "@/app/feature";

export default function ProcessFields({ form }: { form: RecordFormState<{ when_to_use: string }> }) {
  return (
    <Textarea
      my="xs"
      label="When to use it"
      description="Claude picks the skill by this and the title, so run /scribe:sync after changing either. The steps are always fetched live."
      autosize
      {...form.getInputProps("when_to_use")}
    />
  );
}
