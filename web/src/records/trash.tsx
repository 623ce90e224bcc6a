import { Button, Group, Text } from "@mantine/core";
import { notifications } from "@mantine/notifications";

import { api } from "@/api/client";
import { refresh, showError } from "@/api/queries";

/** Move a record to the trash, and offer to undo that. `leave` runs next, unless the user has moved on. */
export async function moveToTrash({ id, title }: { id: number; title: string }, leave?: () => Promise<void>) {
  const { pathname } = location;
  try {
    await api("DELETE /api/records/{id}", { id });
  } catch (error) {
    return showError(error as Error);
  }
  const undo = () => {
    notifications.hide(notice);
    api("POST /api/records/{id}/restore", { id }).then(refresh, showError);
  };
  const notice = notifications.show({
    autoClose: 10_000,
    message: (
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm" lineClamp={2}>
          Moved “{title}” to the trash.
        </Text>
        <Button variant="default" flex="none" onClick={undo}>
          Undo
        </Button>
      </Group>
    ),
  });
  if (location.pathname === pathname) await leave?.();
  await refresh();
}
