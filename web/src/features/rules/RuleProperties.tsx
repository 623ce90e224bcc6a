import { Anchor } from "@mantine/core";
import { Link } from "@tanstack/react-router";

import type { Schemas } from "@/api/client";
import { Property } from "@/ui/Property";

import { useTopics } from "./choices";
import { LinksProperty } from "./RecordLink";
import { RuleBadges } from "./RuleBadges";

export default function RuleProperties({ record }: { record: Schemas["Rule"] }) {
  const topic = useTopics().find(({ value }) => value === String(record.topic_id));
  return (
    <>
      <Property label="Holds in">
        {record.project ? "Its project" : "Every project"} <RuleBadges rule={record} />
      </Property>
      {topic && (
        <Property label="Topic">
          <Anchor inherit renderRoot={(props) => <Link to="/rules" search={{ topic_id: topic.value }} {...props} />}>
            {topic.label}
          </Anchor>
        </Property>
      )}
      <LinksProperty label="Overrides" ids={record.overrides_id ? [record.overrides_id] : []} />
      <LinksProperty label="Gives way to" ids={record.overridden_by_ids} />
      <LinksProperty label="Lessons" ids={record.lesson_ids} />
    </>
  );
}
