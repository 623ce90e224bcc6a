import { Button } from "@mantine/core";
import { PlusIcon } from "lucide-react";
import { useState } from "react";

import type { Schemas } from "@/api/client";
import { canEdit } from "@/records/roles";
import { Section } from "@/ui/Section";

import { Gallery } from "./Gallery";
import { TokenDialog } from "./TokenDialog";
import type { Token } from "./values";

export default function Tokens({ record }: { record: Schemas["DesignSystem"] }) {
  const [editing, setEditing] = useState<{ token?: Token }>();
  const add = (
    <Button variant="default" leftSection={<PlusIcon size={14} />} onClick={() => setEditing({})}>
      Add a token
    </Button>
  );
  return (
    <Section title="Tokens" actions={canEdit(record) && add}>
      <Gallery id={record.id} onEdit={canEdit(record) ? (token) => setEditing({ token }) : undefined} />
      {editing && <TokenDialog system={record} token={editing.token} onClose={() => setEditing(undefined)} />}
    </Section>
  );
}
