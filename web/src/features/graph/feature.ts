import { WaypointsIcon } from "lucide-react";
import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  routes: [{ path: "/graph", page: lazy(() => import("./GraphPage")) }],
  nav: [{ label: "Graph", to: "/graph", icon: WaypointsIcon, group: "top", order: 30, keys: "g g" }],
} satisfies Feature;
