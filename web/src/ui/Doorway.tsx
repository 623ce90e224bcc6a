import { Paper, Stack, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";

/** The frame of a page for someone who is not signed in. */
export function Doorway({ title, children }: { title: string; children: ReactNode }) {
  useDocumentTitle(title);
  return (
    <Stack component="main" align="center" px="md" pt="16dvh" pb="xl" gap="lg">
      <img src="/icon.svg" alt="" width={44} height={44} />
      <Title order={1} fz={20} ta="center">
        {title}
      </Title>
      <Paper withBorder radius="lg" shadow="xs" p="xl" w="100%" maw={380}>
        <Stack>{children}</Stack>
      </Paper>
    </Stack>
  );
}
