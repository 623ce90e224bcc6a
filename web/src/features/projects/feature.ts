import { BoxIcon } from "lucide-react";
import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  kinds: [
    {
      name: "project",
      label: "Project",
      plural: "Projects",
      icon: BoxIcon,
      color: "violet",
      path: "/projects",
      api: "/api/projects",
      fields: { goal: "", status: "active", color: null, repos: [] },
      bodyPlaceholder: "Describe the project…",
      View: lazy(() => import("./Goal")),
      Properties: lazy(() => import("./ProjectProperties")),
      Fields: lazy(() => import("./ProjectFields")),
    },
  ],
  routes: [{ path: "/projects", page: lazy(() => import("./ProjectsPage")) }],
  nav: [{ label: "Projects", to: "/projects", icon: BoxIcon, group: "work", order: 10, keys: "g p" }],
  slots: {
    "record-panel": [
      { component: lazy(() => import("./ProjectPicture")), kinds: ["project"], order: 10 },
      { component: lazy(() => import("./ProjectRecords")), kinds: ["project"], order: 80 },
    ],
  },
} satisfies Feature;
