import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { PlusIcon } from "lucide-react";

import { kindNamed } from "@/app/registry";

/** Opens a kind's form, with `values` filled in. */
export function NewButton({ kind, values, variant }: { kind: string; values?: object; variant?: string }) {
  const { path, label } = kindNamed(kind);
  return (
    <Button
      variant={variant}
      leftSection={<PlusIcon size={14} />}
      renderRoot={(props) => <Link to={`${path}/new`} search={values} {...props} />}
    >
      New {label.toLowerCase()}
    </Button>
  );
}
