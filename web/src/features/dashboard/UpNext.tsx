import { Anchor, Badge } from "@mantine/core";
import { Link } from "@tanstack/react-router";

import { useApi } from "@/api/queries";
import { RecordList } from "@/records/RecordList";
import { RecordRow } from "@/records/RecordRow";
import { Hint } from "@/ui/Hint";
import { Section } from "@/ui/Section";

export default function UpNext() {
  const tasks = useApi("GET /api/tasks", { ready: true, order: "best", limit: 7 });
  const all = (
    <Anchor size="sm" component={Link} to="/tasks">
      All tasks
    </Anchor>
  );
  return (
    <Section title="Up next" actions={all}>
      <RecordList
        query={tasks}
        framed
        empty={<Hint>No task is waiting. Press T to file one.</Hint>}
        row={(task) => <RecordRow record={task} trailing={task.priority && <Badge>{task.priority}</Badge>} />}
      />
    </Section>
  );
}
