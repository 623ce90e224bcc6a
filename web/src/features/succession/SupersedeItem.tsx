import { Menu } from "@mantine/core";
import { ReplaceIcon } from "lucide-react";

import type { AnyRecord } from "@/app/feature";
import { useUrlState } from "@/app/url";
import { canEdit } from "@/records/roles";

/** The menu closes at once, so `Successor` shows the dialog. */
export default function SupersedeItem({ record }: { record: AnyRecord }) {
  const [, setUrl] = useUrlState();
  return (
    <Menu.Item
      leftSection={<ReplaceIcon />}
      disabled={!canEdit(record)}
      onClick={() => setUrl({ dialog: "supersede" })}
    >
      Mark as superseded…
    </Menu.Item>
  );
}
