import { notifications } from "@mantine/notifications";

import { useWrite } from "@/api/queries";

export function useMerge() {
  return useWrite("POST /api/snippets/{id}/merge", {
    onSuccess: ({ merged, skipped }) => {
      if (merged.length > 0) notifications.show({ message: "Merged. Restoring the other snippet undoes it." });
      for (const { id, reason } of skipped) {
        notifications.show({ color: "yellow", message: `Snippet ${id} was skipped. ${reason}` });
      }
    },
  });
}
