import { Select } from "@mantine/core";

import type { RecordFormState } from "@/app/feature";
import { options } from "@/features/tasks/labels";

import { STATUSES } from "./MilestoneRow";

export default function MilestoneFields({ form }: { form: RecordFormState<{ status: string }> }) {
  return (
    <Select label="Status" w={200} data={options(STATUSES)} allowDeselect={false} {...form.getInputProps("status")} />
  );
}
