import { HouseIcon } from "lucide-react";
import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  routes: [{ path: "/", page: lazy(() => import("./DashboardPage")) }],
  nav: [{ label: "Dashboard", to: "/", icon: HouseIcon, group: "top", order: 10, keys: "g h" }],
  slots: {
    dashboard: [{ component: lazy(() => import("./RecordedLately")), order: 40 }],
  },
} satisfies Feature;
