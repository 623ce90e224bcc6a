import { Menu } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { SparklesIcon } from "lucide-react";

import { useWrite } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { recordPath } from "@/app/registry";

export default function PromoteItem({ record }: { record: AnyRecord }) {
  const navigate = useNavigate();
  const promote = useWrite("POST /api/records/{id}/promote", {
    onSuccess: (idea) => void navigate({ to: `${recordPath(idea)}/edit` }),
  });
  return (
    <Menu.Item leftSection={<SparklesIcon />} onClick={() => promote.mutate({ id: record.id })}>
      Promote to an idea
    </Menu.Item>
  );
}
