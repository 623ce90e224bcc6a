import { Alert, Button, Center, Loader, Stack, Text, ThemeIcon } from "@mantine/core";
import { useTimeout } from "@mantine/hooks";
import type { UseQueryResult } from "@tanstack/react-query";
import { CircleAlertIcon, InboxIcon, type LucideIcon } from "lucide-react";
import { useState, type ReactNode } from "react";

import { ApiError } from "@/api/client";

/** Blank at first, so that a quick reply shows no flicker. */
export function Loading() {
  const [slow, setSlow] = useState(false);
  useTimeout(() => setSlow(true), 300, { autoInvoke: true });
  return (
    <Center h={120} role="status" aria-label="Loading">
      {slow && <Loader size="sm" color="gray" />}
    </Center>
  );
}

interface EmptyProps {
  title: string;
  icon?: LucideIcon;
  /** A sentence on what belongs here. */
  children?: ReactNode;
  action?: ReactNode;
}

export function Empty({ title, icon: Icon = InboxIcon, children, action }: EmptyProps) {
  return (
    <Stack align="center" gap={6} px="md" py={48} ta="center">
      <ThemeIcon variant="light" color="gray" size={40} radius="lg" mb={6}>
        <Icon size={20} />
      </ThemeIcon>
      <Text fw={550}>{title}</Text>
      {children && (
        <Text size="sm" c="dimmed" maw={380} mb={action ? 8 : 0}>
          {children}
        </Text>
      )}
      {action}
    </Stack>
  );
}

/** In place of what could not be loaded. */
export function Failure({ error, retry }: { error: Error; retry: () => void }) {
  const missing = error instanceof ApiError && error.status === 404;
  const button = (
    <Button variant="default" onClick={retry}>
      Try again
    </Button>
  );
  return (
    <div role="alert">
      <Empty icon={CircleAlertIcon} title={missing ? "Not found" : "This could not be loaded"} action={button}>
        {error.message}
      </Empty>
    </div>
  );
}

/** Why a form was refused, if it was. */
export function Problem({ error, children }: { error: Error | null; children?: ReactNode }) {
  return (
    error && (
      <Alert color="red" p="sm" icon={<CircleAlertIcon />}>
        {error.message}
        {children}
      </Alert>
    )
  );
}

/** A query's loading and error states. What was loaded stays through an outage, but not once it is refused. */
export function Loaded<T>({ query, children }: { query: UseQueryResult<T>; children: (data: T) => ReactNode }) {
  const { data, error, refetch } = query;
  const refused = error instanceof ApiError && [403, 404].includes(error.status);
  if (data !== undefined && !refused) return children(data);
  return error ? <Failure error={error} retry={() => void refetch()} /> : <Loading />;
}
