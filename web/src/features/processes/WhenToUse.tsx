import { Text } from "@mantine/core";

import type { Schemas } from "@/api/client";

export default function WhenToUse({ record }: { record: Schemas["Process"] }) {
  return record.when_to_use && <Text c="dimmed">{record.when_to_use}</Text>;
}
