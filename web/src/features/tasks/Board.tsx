import { ActionIcon, Button, Group, Menu, Text, Title } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { useState, type DragEvent } from "react";

import { useApi } from "@/api/queries";
import { Loaded } from "@/ui/states";

import classes from "./Board.module.css";
import { isOpen, STATUSES, StatusIcon, type Status, type TaskSummary } from "./labels";
import { useTaskFilters } from "./TaskFilters";
import { TaskBadges } from "./TaskRow";
import { useStatusChange } from "./useStatusChange";

const COLUMNS = Object.keys(STATUSES) as Status[];
const CARDS_AT_A_TIME = 40;
const MOST_CARDS = 200;

interface Moves {
  onMove: (task: TaskSummary, status: Status) => void;
  onDrag: (task?: TaskSummary) => void;
}

export function Board() {
  const [dragged, setDragged] = useState<TaskSummary>();
  const { change, dialog } = useStatusChange();
  return (
    <div className={classes.board}>
      {COLUMNS.map((status) => (
        <Column key={status} status={status} dragged={dragged} onMove={change} onDrag={setDragged} />
      ))}
      {dialog}
    </div>
  );
}

function Column({ status, dragged, ...moves }: { status: Status; dragged?: TaskSummary } & Moves) {
  const [limit, setLimit] = useState(CARDS_AT_A_TIME);
  const order = isOpen({ status }) ? "best" : "recent";
  const args = { ...useTaskFilters().args, status, order, limit, offset: 0 } as const;
  const tasks = useApi("GET /api/tasks", args, { keepPrevious: true });
  const accepts = dragged !== undefined && dragged.status !== status;
  const drop = (event: DragEvent) => {
    event.preventDefault();
    if (dragged) moves.onMove(dragged, status);
    moves.onDrag();
  };
  return (
    <section
      className={classes.column}
      aria-label={STATUSES[status].label}
      data-accepts={accepts || undefined}
      onDragOver={(event) => accepts && event.preventDefault()}
      onDrop={drop}
    >
      <Group gap="xs" px={4}>
        <StatusIcon status={status} />
        <Title order={2} fz="sm">
          {STATUSES[status].label}
        </Title>
        <Text size="xs" c="dimmed">
          {tasks.data?.total.toLocaleString()}
        </Text>
      </Group>
      <Loaded query={tasks}>
        {({ items, total }) => (
          <>
            {items.map((task) => (
              <Card key={task.id} task={task} {...moves} />
            ))}
            {total > items.length && limit < MOST_CARDS && (
              <Button variant="default" onClick={() => setLimit(limit + CARDS_AT_A_TIME)}>
                Show more
              </Button>
            )}
          </>
        )}
      </Loaded>
    </section>
  );
}

/** Its menu moves it too, for keyboards and touch screens. */
function Card({ task, onMove, onDrag }: { task: TaskSummary } & Moves) {
  const start = (event: DragEvent) => {
    event.dataTransfer.setData("text/plain", task.title);
    onDrag(task);
  };
  return (
    <article className={classes.card} draggable onDragStart={start} onDragEnd={() => onDrag()}>
      <Group gap={6} wrap="nowrap" align="flex-start">
        <Menu>
          <Menu.Target>
            <ActionIcon size={20} aria-label={`Move ${task.title}`}>
              <StatusIcon status={task.status} />
            </ActionIcon>
          </Menu.Target>
          <Menu.Dropdown>
            {COLUMNS.filter((status) => status !== task.status).map((status) => (
              <Menu.Item key={status} onClick={() => onMove(task, status)}>
                {STATUSES[status].label}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
        <Link to={`/tasks/${task.id}` as string} className={classes.title} draggable={false} data-row>
          {task.title}
        </Link>
      </Group>
      <Group gap={4} mt={6} pl={26}>
        <TaskBadges task={task} />
        <Text size="xs" c="dimmed" truncate>
          {task.project}
        </Text>
      </Group>
    </article>
  );
}
