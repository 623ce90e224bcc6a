import { Box, Group, Text } from "@mantine/core";
import type { ReactNode } from "react";

/** A labelled value in a side column. */
export function Property({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Group gap="xs" wrap="nowrap" align="baseline" py={5} fz="sm">
      <Text span inherit c="dimmed" w={72} flex="none">
        {label}
      </Text>
      <Box flex={1} miw={0} style={{ overflowWrap: "anywhere" }}>
        {children}
      </Box>
    </Group>
  );
}
