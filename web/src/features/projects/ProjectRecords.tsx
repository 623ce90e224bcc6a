import { Anchor, Group, Text } from "@mantine/core";
import { Link } from "@tanstack/react-router";

import { useApi } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { NewButton } from "@/records/NewButton";
import { RecordList } from "@/records/RecordList";
import { RecordRow } from "@/records/RecordRow";
import { canEdit } from "@/records/roles";
import { Section } from "@/ui/Section";

export default function ProjectRecords({ record }: { record: AnyRecord }) {
  const inProject = { project_id: record.id };
  const records = useApi("GET /api/records", { ...inProject, limit: 10 });
  const actions = (
    <Group gap="sm">
      <Anchor size="sm" renderRoot={(props) => <Link to="/knowledge" search={inProject} {...props} />}>
        See all {records.data?.total || ""}
      </Anchor>
      {canEdit(record) && <NewButton kind="note" variant="default" values={inProject} />}
    </Group>
  );
  const none = (
    <Text size="sm" c="dimmed">
      Nothing has been recorded in this project yet.
    </Text>
  );
  return (
    <Section title="Latest records" actions={actions}>
      <RecordList
        query={records}
        framed
        empty={none}
        row={(item) => <RecordRow record={{ ...item, project: null }} />}
      />
    </Section>
  );
}
