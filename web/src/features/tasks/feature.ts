import { ListTodoIcon } from "lucide-react";
import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  kinds: [
    {
      name: "task",
      label: "Task",
      plural: "Tasks",
      icon: ListTodoIcon,
      color: "teal",
      path: "/tasks",
      api: "/api/tasks",
      fields: {
        task_kind: "work",
        priority: null,
        due_date: null,
        milestone_id: null,
        parent_id: null,
        caused_by_id: null,
        recurrence: null,
        time_limit_minutes: null,
        answer: "",
      },
      bodyPlaceholder: "What is to be done, and how to tell that it is…",
      View: lazy(() => import("./TaskView")),
      Properties: lazy(() => import("./TaskProperties")),
      Fields: lazy(() => import("./TaskFields")),
    },
  ],
  routes: [{ path: "/tasks", page: lazy(() => import("./TasksPage")) }],
  nav: [{ label: "Tasks", to: "/tasks", icon: ListTodoIcon, group: "work", order: 20, keys: "g t" }],
  actions: [{ id: "new-task", label: "New task", group: "Create", keys: "t", icon: ListTodoIcon, to: "/tasks/new" }],
  slots: {
    dashboard: [{ component: lazy(() => import("./UpNext")), order: 20 }],
    "record-panel": [
      { component: lazy(() => import("./TaskLogs")), kinds: ["task"], order: 10 },
      { component: lazy(() => import("./TaskRelations")), kinds: ["task"], order: 20 },
    ],
  },
} satisfies Feature;
