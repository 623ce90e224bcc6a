import { CircleCheckIcon } from "lucide-react";
import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  kinds: [
    {
      name: "task",
      label: "Task",
      plural: "Tasks",
      icon: CircleCheckIcon,
      color: "teal",
      path: "/tasks",
      api: "/api/tasks",
    },
  ],
  routes: [{ path: "/tasks", page: lazy(() => import("./TasksPage")) }],
  nav: [{ label: "Tasks", to: "/tasks", icon: CircleCheckIcon, group: "work", order: 20, keys: "g t" }],
  actions: [{ id: "new-task", label: "New task", group: "Create", keys: "t", icon: CircleCheckIcon, to: "/tasks/new" }],
} satisfies Feature;
