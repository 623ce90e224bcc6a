import { Text } from "@mantine/core";

import type { Schemas } from "@/api/client";
import { RecordLink } from "@/records/RecordLink";
import { DataTable } from "@/ui/DataTable";
import { Section } from "@/ui/Section";
import { Time } from "@/ui/Time";

import { Standing } from "./Standing";

export default function IdeaPanel({ record }: { record: Schemas["Idea"] }) {
  return (
    <>
      {Object.entries({ Why: record.why, "When it applies": record.when_to_apply }).map(
        ([title, text]) =>
          text && (
            <Section key={title} title={title}>
              <Text style={{ whiteSpace: "pre-wrap" }}>{text}</Text>
            </Section>
          ),
      )}
      <Section
        title="Answers"
        description={record.answers.length === 0 && "None of your projects is on its platforms."}
      >
        {record.answers.length > 0 && (
          <DataTable
            label="Answers by project"
            rows={record.answers}
            columns={{
              Project: ({ project_id }) => <RecordLink id={project_id} />,
              Answer: (standing) => <Standing idea={record} standing={standing} />,
              Given: ({ answered_at, answered_by }) =>
                answered_at && (
                  <>
                    <Time at={answered_at} /> {answered_by && `by ${answered_by}`}
                  </>
                ),
            }}
          />
        )}
      </Section>
    </>
  );
}
