import { Text } from "@mantine/core";
import type { ReactNode } from "react";

/** A quiet sentence, such as what an empty section will hold. */
export function Hint({ children }: { children: ReactNode }) {
  return (
    <Text size="sm" c="dimmed">
      {children}
    </Text>
  );
}
