import { Select, type SelectProps } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { BoxIcon } from "lucide-react";
import { useState } from "react";

import { useApi } from "@/api/queries";

type Props = Omit<SelectProps, "value" | "onChange" | "data"> & {
  value: number | null;
  onChange: (id: number | null) => void;
};

export function ProjectPicker({ value, onChange, ...props }: Props) {
  const [text, setText] = useState("");
  const [q] = useDebouncedValue(text, 150);
  const recent = useApi("GET /api/projects", { limit: 200 }).data;
  const hasMore = recent !== undefined && recent.total > recent.items.length;
  const found = useApi("GET /api/projects", { q }, { enabled: hasMore && q !== "" }).data;
  const chosen = useApi("GET /api/projects/{id}", { id: value ?? 0 }, { enabled: hasMore && value !== null }).data;
  const projects = [...(recent?.items ?? []), ...(found?.items ?? []), ...(chosen ? [chosen] : [])];
  const titles = new Map(projects.map(({ id, title }) => [String(id), title]));
  return (
    <Select
      aria-label={props.label ? undefined : "Project"}
      placeholder="No project"
      leftSection={<BoxIcon size={14} />}
      searchable
      clearable
      clearButtonProps={{ "aria-label": "Clear the project" }}
      nothingFoundMessage="No such project"
      data={[...titles].map(([value, label]) => ({ value, label }))}
      value={value === null ? null : String(value)}
      onChange={(id) => onChange(id ? Number(id) : null)}
      onSearchChange={setText}
      {...props}
    />
  );
}
