import { useApi } from "@/api/queries";
import { RecordList } from "@/records/RecordList";
import { Section } from "@/ui/Section";

import { TaskRow } from "./TaskRow";

export default function UpNext() {
  const tasks = useApi("GET /api/tasks", { status: "open", order: "best", limit: 8 });
  if (!tasks.data?.total) return null;
  return (
    <Section title="Open tasks">
      <RecordList query={tasks} framed row={(task) => <TaskRow task={task} />} />
    </Section>
  );
}
