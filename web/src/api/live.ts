import { useQuery } from "@tanstack/react-query";

import { api } from "./client";
import { CHANGES, queryClient, refresh } from "./queries";

const POLL_MS = 2000;

/** Refetches what is on screen whenever anything has been written. A hidden tab catches up when it is shown. */
export function useLiveUpdates() {
  return useQuery({
    queryKey: [CHANGES],
    queryFn: async () => {
      const { stamp } = await api("GET /api/changes");
      // Waiting keeps the next poll from cancelling a slow refetch.
      if (stamp !== (queryClient.getQueryData([CHANGES]) ?? stamp)) await refresh();
      return stamp;
    },
    refetchInterval: POLL_MS,
    retry: false,
  });
}
