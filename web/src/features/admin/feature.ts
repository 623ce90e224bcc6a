import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  settings: [
    { path: "config", label: "Config", order: 70, adminOnly: true, page: lazy(() => import("./ConfigSettings")) },
    { path: "users", label: "Users", order: 90, adminOnly: true, page: lazy(() => import("./UserSettings")) },
    { path: "logs", label: "Logs", order: 95, adminOnly: true, page: lazy(() => import("./LogSettings")) },
  ],
} satisfies Feature;
