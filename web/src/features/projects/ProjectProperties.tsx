import { Text } from "@mantine/core";

import type { Schemas } from "@/api/client";
import { Property } from "@/ui/Property";

import { StatusBadge } from "./status";

export default function ProjectProperties({ record }: { record: Schemas["Project"] }) {
  return (
    <>
      <Property label="Status">
        <StatusBadge status={record.status} />
      </Property>
      <Property label="Bound to">
        {record.repos.length === 0 && "No repository"}
        {record.repos.map(({ remote, subpath }) => (
          <Text key={remote + subpath} inherit title={remote}>
            {remote.replace(/^\w+:\/\/|^\w+@|\.git$/g, "")} {subpath && `(${subpath})`}
          </Text>
        ))}
      </Property>
    </>
  );
}
