import { ActionIcon, Group, Text } from "@mantine/core";
import { ChevronLeftIcon, ChevronRightIcon } from "lucide-react";

import { useUrlState } from "@/app/url";

const PAGE_SIZE = 50;

/** `limit` and `offset` for the page that the URL names. */
export function usePaging() {
  const [url] = useUrlState();
  return { limit: PAGE_SIZE, offset: Math.max((Math.trunc(Number(url.page)) || 1) - 1, 0) * PAGE_SIZE };
}

export function Pager({ total }: { total: number }) {
  const [, setUrl] = useUrlState();
  const { limit, offset } = usePaging();
  if (total <= limit && offset === 0) return null;
  const page = offset / limit + 1;
  const last = Math.min(offset + limit, total);
  return (
    <Group justify="flex-end" gap="xs" px="var(--gutter)" py="sm">
      <Text size="xs" c="dimmed">
        {Math.min(offset + 1, last).toLocaleString()}–{last.toLocaleString()} of {total.toLocaleString()}
      </Text>
      <ActionIcon
        variant="default"
        aria-label="Previous page"
        disabled={page === 1}
        onClick={() => setUrl({ page: Math.min(page - 1, Math.ceil(total / limit)) })}
      >
        <ChevronLeftIcon />
      </ActionIcon>
      <ActionIcon
        variant="default"
        aria-label="Next page"
        disabled={last >= total}
        onClick={() => setUrl({ page: page + 1 })}
      >
        <ChevronRightIcon />
      </ActionIcon>
    </Group>
  );
}
