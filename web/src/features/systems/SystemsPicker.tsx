import { MultiSelect } from "@mantine/core";

import { useApi } from "@/api/queries";

interface Props {
  projectId?: number | null;
  value: number[];
  onChange: (ids: number[]) => void;
  readOnly?: boolean;
}

/** Shows nothing where there are no systems to choose from. */
export function SystemsPicker({ projectId, value, onChange, readOnly }: Props) {
  const systems = useApi("GET /api/systems", { project_id: projectId, limit: 200 }).data?.items;
  if (!systems || (value.length === 0 && (readOnly || systems.length === 0))) return null;
  return (
    <MultiSelect
      size="xs"
      label="Systems"
      placeholder={value.length > 0 ? undefined : "None"}
      searchable
      readOnly={readOnly}
      data={systems.map(({ id, title, project }) => ({
        value: String(id),
        label: projectId ? title : `${title} (${project})`,
      }))}
      value={value.map(String)}
      onChange={(ids) => onChange(ids.map(Number))}
    />
  );
}
