import { MultiSelect, type MultiSelectProps } from "@mantine/core";

import { useApi } from "@/api/queries";

export function usePlatformNames() {
  return useApi("GET /api/platforms").data?.items.map(({ name }) => name) ?? [];
}

export function PlatformsPicker(props: Omit<MultiSelectProps, "data">) {
  return <MultiSelect label="Platforms" searchable hidePickedOptions data={usePlatformNames()} {...props} />;
}
