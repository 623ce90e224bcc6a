import { Text } from "@mantine/core";

import type { Schemas } from "@/api/client";

export default function Goal({ record }: { record: Schemas["Project"] }) {
  return (
    record.goal && (
      <Text size="lg" c="dimmed" style={{ whiteSpace: "pre-wrap" }}>
        {record.goal}
      </Text>
    )
  );
}
