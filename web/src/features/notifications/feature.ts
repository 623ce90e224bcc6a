import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  settings: [
    { path: "notifications", label: "Notifications", order: 30, page: lazy(() => import("./NotificationSettings")) },
  ],
  slots: { header: [{ component: lazy(() => import("./Bell")) }] },
} satisfies Feature;
