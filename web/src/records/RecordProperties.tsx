import { Anchor, Badge, Group } from "@mantine/core";
import { Link } from "@tanstack/react-router";

import type { AnyRecord } from "@/app/feature";
import { kindNamed } from "@/app/registry";
import { Lazy } from "@/ui/Lazy";
import { Property } from "@/ui/Property";
import { Time } from "@/ui/Time";

import { editorName } from "./editorName";

export function RecordProperties({ record }: { record: AnyRecord }) {
  const { Properties, label } = kindNamed(record.kind);
  return (
    <div>
      {Properties && (
        <Lazy of={Properties}>
          <Properties record={record} />
        </Lazy>
      )}
      {record.project && (
        <Property label="Project">
          <Anchor inherit component={Link} to={`/projects/${record.project_id}`}>
            {record.project}
          </Anchor>
        </Property>
      )}
      {record.tags.length > 0 && (
        <Property label="Tags">
          <Group gap={4}>
            {record.tags.map((tag) => (
              <Badge
                key={tag}
                color="gray"
                style={{ cursor: "pointer" }}
                renderRoot={(props) => <Link to="/knowledge" search={{ tag }} {...props} />}
              >
                {tag}
              </Badge>
            ))}
          </Group>
        </Property>
      )}
      {record.owner && <Property label="Owner">{record.owner}</Property>}
      <Property label="Changed">
        <Time at={record.updated_at} /> by {editorName(record.edited_by, record.editor_channel)}
      </Property>
      <Property label="Created">
        <Time at={record.created_at} />
      </Property>
      <Property label="Id">
        {label} #{record.id}
      </Property>
    </div>
  );
}
