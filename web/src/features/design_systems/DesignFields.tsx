import type { RecordFormState } from "@/app/feature";
import { RecordPicker } from "@/records/RecordPicker";

export default function DesignFields({ form }: { form: RecordFormState<{ parent_id: number | null }> }) {
  return (
    <RecordPicker
      kind="design_system"
      label="Extends"
      description="It inherits that system's tokens, and follows their changes."
      placeholder="Nothing"
      value={form.values.parent_id}
      onChange={(id) => form.setFieldValue("parent_id", id)}
    />
  );
}
