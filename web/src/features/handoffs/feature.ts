import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  slots: {
    "record-panel": [{ component: lazy(() => import("./ProjectHandoffs")), kinds: ["project"], order: 5 }],
    "general-settings": [{ component: lazy(() => import("./HandoffSettings")), order: 20 }],
  },
} satisfies Feature;
