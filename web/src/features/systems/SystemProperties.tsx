import { Anchor } from "@mantine/core";
import { Link } from "@tanstack/react-router";

import type { Schemas } from "@/api/client";
import { Property } from "@/ui/Property";

export default function SystemProperties({ record: { area } }: { record: Schemas["System"] }) {
  return (
    area && (
      <Property label="Area">
        <Anchor inherit renderRoot={(props) => <Link to="/knowledge" search={{ area }} {...props} />}>
          {area}
        </Anchor>
      </Property>
    )
  );
}
