import { Select, type SelectProps } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useState } from "react";

import { useApi } from "@/api/queries";

type Props = Omit<SelectProps, "value" | "onChange" | "data"> & {
  value: number | null;
  onChange: (id: number | null) => void;
  kind?: string;
  projectId?: number | null;
};

/** Finds one record by its words. */
export function RecordPicker({ value, onChange, kind, projectId, ...props }: Props) {
  const [text, setText] = useState("");
  const chosen = useApi("GET /api/records/{id}", { id: value ?? 0 }, { enabled: value !== null }).data;
  const [q] = useDebouncedValue(text === chosen?.title ? "" : text, 150);
  const found = useApi("GET /api/records", { q, kind, project_id: projectId }, { keepPrevious: true }).data;
  const records = [...(chosen ? [chosen] : []), ...(found?.items ?? [])];
  const titles = new Map(records.map(({ id, title }) => [String(id), title]));
  return (
    <Select
      searchable
      clearable
      clearButtonProps={{ "aria-label": "Clear" }}
      nothingFoundMessage="Nothing matches"
      filter={({ options }) => options}
      data={[...titles].map(([value, label]) => ({ value, label }))}
      value={value === null ? null : String(value)}
      onChange={(id) => onChange(id ? Number(id) : null)}
      onSearchChange={setText}
      {...props}
    />
  );
}
