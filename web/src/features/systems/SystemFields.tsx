import { Select } from "@mantine/core";

import { useApi } from "@/api/queries";
import type { RecordFormState } from "@/app/feature";

export default function SystemFields({ form }: { form: RecordFormState<{ area: string | null }> }) {
  const areas = useApi("GET /api/areas").data?.items ?? [];
  return (
    <Select
      label="Area"
      description="Like parts of different projects are found together by their area."
      placeholder="None"
      searchable
      data={areas.map(({ name }) => name)}
      {...form.getInputProps("area")}
    />
  );
}
