import { Group, Select, Switch } from "@mantine/core";
import { useEffect } from "react";

import type { Schemas } from "@/api/client";
import type { RecordFormState } from "@/app/feature";
import { useApi } from "@/api/queries";

import { useTopics } from "./choices";

export default function RuleFields({ form }: { form: RecordFormState<Schemas["Rule"]> }) {
  const topics = useTopics();
  const field = form.values.project_id ? "overrides_id" : "topic_id";
  const id = form.values[field];
  const hidden = field === "topic_id" ? "overrides_id" : "topic_id";
  useEffect(() => {
    if (form.values[hidden]) form.setFieldValue(hidden, null);
  }, [form, hidden]);
  const choice = {
    flex: "1 1 260px",
    searchable: true,
    clearable: true,
    clearButtonProps: { "aria-label": "Clear" },
    value: id ? String(id) : null,
    onChange: (value: string | null) => form.setFieldValue(field, value ? Number(value) : null),
  };
  const rules = useApi("GET /api/rules", { global_only: true, limit: 200 }, { enabled: field === "overrides_id" }).data;
  return (
    <Group align="flex-end" my="xs">
      {field === "topic_id" ? (
        <Select key={field} label="Topic" placeholder="None" data={topics} {...choice} />
      ) : (
        <Select
          key={field}
          label="Overrides"
          placeholder="No global rule"
          data={rules?.items.map((rule) => ({ value: String(rule.id), label: rule.title }))}
          {...choice}
        />
      )}
      <Switch mb={6} label="Only a preference" {...form.getInputProps("preference", { type: "checkbox" })} />
    </Group>
  );
}
