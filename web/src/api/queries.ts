import { notifications } from "@mantine/notifications";
import { keepPreviousData, QueryCache, QueryClient, useMutation, useQuery } from "@tanstack/react-query";

import { api, ApiError, type Args, type Reply, type Route } from "./client";

export type ReadRoute = Extract<Route, `GET ${string}`>;

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: "always", // the server may well be on this machine
      retry: (failures, error) => failures < 2 && !(error instanceof ApiError && error.status >= 400),
    },
    mutations: { networkMode: "always" },
  },
  queryCache: new QueryCache({
    onError: (error) => {
      if (error instanceof ApiError && error.status === 401) {
        void queryClient.invalidateQueries({ queryKey: ["GET /api/auth/options"] });
      }
    },
  }),
});

export const CHANGES = "changes";

/** Refetch all that is on screen. */
export function refresh() {
  return queryClient.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== CHANGES });
}

interface ReadOptions {
  enabled?: boolean;
  /** Go on showing the last reply while one for new arguments loads. */
  keepPrevious?: boolean;
  refetchInterval?: number | false;
  staleTime?: number;
}

/** Read from the API. It is read again after every write, and when anyone changes a record. */
export function useApi<R extends ReadRoute>(route: R, args?: Args<R>, { keepPrevious, ...options }: ReadOptions = {}) {
  return useQuery<Reply<R>>({
    queryKey: [route, args ?? {}],
    queryFn: () => api(route, args),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    ...options,
  });
}

interface WriteOptions<R extends Route> {
  onSuccess?: (reply: Reply<R>, args: Args<R>) => void;
  /** A message to show on success. */
  done?: string;
  /** The caller shows `error` itself, in place of the notification. */
  quiet?: boolean;
}

/** Write through the API: `useWrite("POST /api/notes").mutate({ title })`. */
export function useWrite<R extends Route>(route: R, { onSuccess, done, quiet }: WriteOptions<R> = {}) {
  return useMutation<Reply<R>, ApiError, Args<R>>({
    mutationFn: (args) => api(route, args),
    onSuccess: (reply, args) => {
      if (done) notifications.show({ message: done });
      showNotices(reply);
      onSuccess?.(reply, args);
      return refresh();
    },
    onError: quiet ? undefined : showError,
  });
}

export function showError(error: Error) {
  notifications.show({ color: "red", message: error.message, autoClose: 8000 });
}

export function showNotices(reply: unknown) {
  for (const message of (reply as { notices?: string[] }).notices ?? []) {
    notifications.show({ color: "yellow", message, autoClose: 10_000 });
  }
}
