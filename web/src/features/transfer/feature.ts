import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  settings: [{ path: "data", label: "Data", order: 50, page: lazy(() => import("./DataSettings")) }],
  slots: {
    "record-aside": [{ component: lazy(() => import("./Origin")), kinds: ["note", "task", "rule"], order: 90 }],
  },
} satisfies Feature;
