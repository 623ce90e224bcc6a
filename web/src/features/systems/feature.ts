import { LayersIcon } from "lucide-react";
import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  kinds: [
    {
      name: "system",
      label: "System",
      plural: "Systems",
      icon: LayersIcon,
      color: "cyan",
      path: "/systems",
      api: "/api/systems",
      needsProject: true,
      fields: { area: null },
      bodyPlaceholder: "Its charter: what belongs in this part of the project, and what does not…",
      Properties: lazy(() => import("./SystemProperties")),
      Fields: lazy(() => import("./SystemFields")),
    },
  ],
  routes: [{ path: "/systems", page: lazy(() => import("./SystemsPage")) }],
  nav: [{ label: "Systems", to: "/systems", icon: LayersIcon, group: "work", order: 30 }],
  settings: [
    { path: "areas", label: "Shared areas", order: 70, adminOnly: true, page: lazy(() => import("./AreaSettings")) },
  ],
  slots: {
    "record-panel": [{ component: lazy(() => import("./FiledRecords")), kinds: ["system"], order: 10 }],
    "record-aside": [{ component: lazy(() => import("./Filing")), order: 10 }],
  },
} satisfies Feature;
