import { Group, Stack } from "@mantine/core";

import { useApi, useWrite } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { NewButton } from "@/records/NewButton";
import { RecordPicker } from "@/records/RecordPicker";
import { canEdit } from "@/records/roles";
import { Loaded } from "@/ui/states";

import { Downloads } from "./Downloads";
import FailingSnippets from "./FailingSnippets";
import { Gallery } from "./Gallery";

export default function ProjectDesign({ record }: { record: AnyRecord }) {
  const { id } = record;
  const use = useWrite("PATCH /api/projects/{id}/design-system");
  return (
    <Loaded query={useApi("GET /api/projects/{id}/design-system", { id })}>
      {({ in_use, design_system }) => (
        <Stack gap="lg">
          <Group align="flex-end" justify="space-between">
            <RecordPicker
              kind="design_system"
              label="Design system"
              placeholder={in_use ? "One that is not shared with you" : "None"}
              w={300}
              readOnly={!canEdit(record)}
              value={design_system?.id ?? null}
              onChange={(design_system_id) => use.mutate({ id, design_system_id })}
            />
            {in_use ? (
              <Downloads id={id} />
            ) : (
              canEdit(record) && <NewButton kind="design_system" variant="default" values={{ project_id: id }} />
            )}
          </Group>
          {in_use && <Gallery id={id} />}
          {in_use && <FailingSnippets record={record} />}
        </Stack>
      )}
    </Loaded>
  );
}
