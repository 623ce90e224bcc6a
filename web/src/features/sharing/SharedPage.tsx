import { ActionIcon, Badge, Group } from "@mantine/core";
import { LogOutIcon, UsersIcon } from "lucide-react";
import { useState } from "react";

import { useApi, useWrite } from "@/api/queries";
import { RecordRow, Rows, type Listed } from "@/records/RecordRow";
import { Confirm } from "@/ui/Confirm";
import { Page } from "@/ui/Page";
import { Pager, usePaging } from "@/ui/Pager";
import { Empty, Loaded } from "@/ui/states";

export default function SharedPage() {
  const shared = useApi("GET /api/shared", usePaging(), { keepPrevious: true });
  const leave = useWrite("DELETE /api/shared/{id}");
  const [leaving, setLeaving] = useState<Listed>();
  return (
    <Page title="Shared with me" width="full">
      <Loaded query={shared}>
        {({ items, total }) =>
          total === 0 ? (
            <Empty icon={UsersIcon} title="Nothing is shared with you">
              What others share gathers here. It reaches your Claude sessions only once you bind its project to a
              repository.
            </Empty>
          ) : (
            <>
              <Rows>
                {items.map((record) => (
                  <RecordRow
                    key={record.id}
                    record={record}
                    trailing={
                      <Group gap={4} wrap="nowrap">
                        <Badge color="gray">{record.role}</Badge>
                        <ActionIcon aria-label={`Leave ${record.title}`} onClick={() => setLeaving(record)}>
                          <LogOutIcon />
                        </ActionIcon>
                      </Group>
                    }
                  />
                ))}
              </Rows>
              <Pager total={total} />
            </>
          )
        }
      </Loaded>
      {leaving && (
        <Confirm
          title={`Leave “${leaving.title}”?`}
          verb="Leave"
          onConfirm={() => leave.mutate({ id: leaving.id })}
          onClose={() => setLeaving(undefined)}
        >
          You will not see it again unless it is shared with you again.
        </Confirm>
      )}
    </Page>
  );
}
