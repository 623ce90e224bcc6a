import { Anchor } from "@mantine/core";
import { Link } from "@tanstack/react-router";

import { useApi } from "@/api/queries";
import { recordPath } from "@/app/registry";

/** A link to a record of which only the id is at hand. */
export function RecordLink({ id }: { id: number }) {
  const record = useApi("GET /api/records/{id}", { id }).data;
  if (!record) return `#${id}`;
  return (
    <Anchor inherit underline="always" component={Link} to={recordPath(record)}>
      {record.title}
    </Anchor>
  );
}
