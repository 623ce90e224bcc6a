import { Anchor } from "@mantine/core";
import { Link } from "@tanstack/react-router";

import { useApi } from "@/api/queries";
import { recordPath } from "@/app/registry";
import { Property } from "@/ui/Property";

export function RecordLink({ id }: { id: number }) {
  const record = useApi("GET /api/records/{id}", { id }).data;
  return (
    record && (
      <Anchor component={Link} to={recordPath(record)} inherit display="block">
        {record.title}
      </Anchor>
    )
  );
}

export function LinksProperty({ label, ids }: { label: string; ids: number[] }) {
  return (
    ids.length > 0 && (
      <Property label={label}>
        {ids.map((id) => (
          <RecordLink key={id} id={id} />
        ))}
      </Property>
    )
  );
}
