import { Select } from "@mantine/core";

import { useApi } from "@/api/queries";
import { useUrlState } from "@/app/url";

/** One system, or an area across projects. It shows only to those who have systems. */
export function SystemFilter() {
  const [{ project_id, system_id, area }, setUrl] = useUrlState();
  const systems =
    useApi("GET /api/systems", { project_id: Number(project_id) || undefined, limit: 200 }).data?.items ?? [];
  if (systems.length === 0 && !system_id && !area) return null;
  const areas = new Set([area, ...systems.map((system) => system.area)].flatMap((name) => name ?? []));
  const data = [
    { group: "Areas", items: [...areas].sort().map((name) => ({ value: `area:${name}`, label: name })) },
    {
      group: "Systems",
      items: systems.map(({ id, title, project }) => ({
        value: String(id),
        label: project_id ? title : `${title} (${project})`,
      })),
    },
  ];
  const choose = (value: string | null) =>
    setUrl(
      value?.startsWith("area:")
        ? { area: value.replace("area:", ""), system_id: null }
        : { area: null, system_id: value },
    );
  return (
    <Select
      size="xs"
      w={140}
      aria-label="System or area"
      placeholder="System or area"
      searchable
      clearable
      data={data}
      value={area ? `area:${area}` : (system_id ?? null)}
      onChange={choose}
    />
  );
}
