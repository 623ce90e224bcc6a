import { Group, Text } from "@mantine/core";
import { CircleCheckIcon, CircleDashedIcon } from "lucide-react";
import type { ReactNode } from "react";

import { Hint } from "@/ui/Hint";

export function Step({ title, done, children }: { title: string; done: boolean; children: ReactNode }) {
  const Icon = done ? CircleCheckIcon : CircleDashedIcon;
  const color = done ? "var(--mantine-color-teal-6)" : "var(--mantine-color-placeholder)";
  return (
    <Group gap={10} wrap="nowrap" align="flex-start">
      <Icon size={18} role="img" aria-label={`${title}: ${done ? "done" : "waiting"}`} color={color} />
      <div>
        <Text size="sm" fw={550}>
          {title}
        </Text>
        <Hint>{children}</Hint>
      </div>
    </Group>
  );
}
