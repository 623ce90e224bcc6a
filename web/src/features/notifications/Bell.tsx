import { ActionIcon, Anchor, Indicator, Popover, Stack, Text } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { BellIcon } from "lucide-react";

import { useApi, useWrite } from "@/api/queries";
import { recordPath } from "@/app/registry";
import { Time } from "@/ui/Time";

export default function Bell() {
  const { items = [], unread = 0 } = useApi("GET /api/notifications", { limit: 8 }).data ?? {};
  const markRead = useWrite("POST /api/notifications/read");
  return (
    <Popover
      position="bottom-end"
      width={320}
      shadow="md"
      trapFocus
      returnFocus
      onOpen={() => unread > 0 && markRead.mutate({})}
    >
      <Indicator disabled={!unread} size={7} offset={6} display="flex">
        <Popover.Target>
          <ActionIcon aria-label={unread ? `Notifications, ${unread} new` : "Notifications"}>
            <BellIcon />
          </ActionIcon>
        </Popover.Target>
      </Indicator>
      <Popover.Dropdown>
        <Stack gap="sm">
          {items.length === 0 && (
            <Text size="sm" c="dimmed">
              Nothing new.
            </Text>
          )}
          {items.map(({ id, message, record_id, kind, title, path, created_at }) => (
            <div key={id}>
              <Anchor
                component={Link}
                to={record_id && kind ? recordPath({ id: record_id, kind }) : (path ?? "/")}
                size="sm"
                lineClamp={3}
              >
                {title ?? message}
              </Anchor>
              <Text size="xs" c="dimmed">
                {title && `${message} · `}
                <Time at={created_at} />
              </Text>
            </div>
          ))}
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
