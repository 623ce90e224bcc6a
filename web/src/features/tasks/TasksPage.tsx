import { SegmentedControl } from "@mantine/core";
import { ListTodoIcon } from "lucide-react";

import { useApi } from "@/api/queries";
import { useUrlState } from "@/app/url";
import { NewButton } from "@/records/NewButton";
import { NoMatches } from "@/records/RecordFilters";
import { RecordList } from "@/records/RecordList";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";

import { Board } from "./Board";
import { TaskFilters, useTaskFilters } from "./TaskFilters";
import { TaskRow } from "./TaskRow";

const VIEWS = [
  { value: "list", label: "List" },
  { value: "board", label: "Board" },
];

export default function TasksPage() {
  const [{ view, project_id, milestone_id }, setUrl] = useUrlState();
  const isBoard = view === "board";
  const actions = (
    <>
      <SegmentedControl
        size="xs"
        aria-label="View"
        data={VIEWS}
        value={isBoard ? "board" : "list"}
        onChange={(view) => setUrl({ view: view === "board" ? view : null, status: null })}
      />
      <NewButton kind="task" values={{ project_id, milestone_id }} />
    </>
  );
  return (
    <Page title="Tasks" width="full" actions={actions} toolbar={<TaskFilters noStatus={isBoard} />}>
      {isBoard ? <Board /> : <TaskList />}
    </Page>
  );
}

function TaskList() {
  const { args, filtered } = useTaskFilters();
  const order = args.milestone_id ? "plan" : args.ready || args.status === "open" ? "best" : "recent";
  const tasks = useApi("GET /api/tasks", { ...args, order }, { keepPrevious: true });
  const none = (
    <Empty icon={ListTodoIcon} title="No tasks yet">
      A task is work that outlasts a session. Claude logs its progress there, and picks it up again.
    </Empty>
  );
  return <RecordList query={tasks} empty={filtered ? <NoMatches /> : none} row={(task) => <TaskRow task={task} />} />;
}
