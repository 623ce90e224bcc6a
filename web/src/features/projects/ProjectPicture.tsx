import { Anchor, Group, Text } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Fragment, type ReactNode } from "react";

import type { Schemas } from "@/api/client";
import { useApi } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { MilestoneRow } from "@/features/milestones/MilestoneRow";
import { SystemRow } from "@/features/systems/SystemRow";
import { TaskRow } from "@/features/tasks/TaskRow";
import { NewButton } from "@/records/NewButton";
import { Rows } from "@/records/RecordRow";
import { canEdit } from "@/records/roles";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";

const MOST_ROWS = 8;

/** What the primer tells a Claude session about the project. */
export default function ProjectPicture({ record }: { record: AnyRecord }) {
  const project_id = record.id;
  const add = (kind: string) => canEdit(record) && <NewButton kind={kind} variant="default" values={{ project_id }} />;
  const tasks = (status: string) => ({
    row: (task: Schemas["TaskSummary"]) => <TaskRow task={task} inProject />,
    all: { to: "/tasks", search: { project_id, status } },
  });
  return (
    <Loaded query={useApi("GET /api/projects/{id}/overview", { id: project_id })}>
      {({ plans, ready, waiting, held, systems }) => (
        <>
          <Part title="Held by Claude sessions" page={held} {...tasks("open")} />
          <Part
            title="Active plans"
            page={plans}
            row={(plan) => <MilestoneRow milestone={plan} />}
            all={{ to: ".", search: { tab: "Milestones" } }}
          />
          <Part title="Ready tasks" page={ready} add={add("task")} none="No task is ready." {...tasks("ready")} />
          <Part title="Waiting tasks" page={waiting} {...tasks("open")} />
          <Part
            title="Systems"
            page={systems}
            add={add("system")}
            none="This project has not been divided into parts."
            row={(system) => <SystemRow system={system} inProject />}
            all={{ to: "/systems", search: { project_id } }}
          />
        </>
      )}
    </Loaded>
  );
}

interface PartProps<Item> {
  title: string;
  page: { items: Item[]; total: number };
  row: (item: Item) => ReactNode;
  all: { to: string; search: object };
  add?: ReactNode;
  /** Without it, an empty part is left out. */
  none?: string;
}

function Part<Item extends { id: number }>({ title, page, row, all, add, none }: PartProps<Item>) {
  const shown = page.items.slice(0, MOST_ROWS);
  if (shown.length === 0 && !none) return null;
  const actions = (
    <Group gap="sm">
      {page.total > shown.length && (
        <Anchor size="sm" renderRoot={(props) => <Link {...all} {...props} />}>
          {(page.total - shown.length).toLocaleString()} more
        </Anchor>
      )}
      {add}
    </Group>
  );
  return (
    <Section title={title} actions={actions}>
      {shown.length === 0 ? (
        <Text size="sm" c="dimmed">
          {none}
        </Text>
      ) : (
        <Rows framed>
          {shown.map((item) => (
            <Fragment key={item.id}>{row(item)}</Fragment>
          ))}
        </Rows>
      )}
    </Section>
  );
}
