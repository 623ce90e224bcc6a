import { UsersIcon } from "lucide-react";
import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  routes: [{ path: "/shared", page: lazy(() => import("./SharedPage")) }],
  nav: [{ label: "Shared with me", to: "/shared", icon: UsersIcon, group: "top", order: 80 }],
  settings: [
    { path: "groups", label: "Groups", order: 84, adminOnly: true, page: lazy(() => import("./GroupSettings")) },
  ],
  slots: {
    "record-actions": [
      { component: lazy(() => import("./ShareButton")), kinds: ["project", "note", "task", "idea", "design_system"] },
    ],
  },
} satisfies Feature;
