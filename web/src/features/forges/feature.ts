import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  slots: {
    "integration-settings": [{ component: lazy(() => import("./ForgeSettings")), order: 20 }],
    "config-settings": [{ component: lazy(() => import("./WebhookSettings")) }],
  },
} satisfies Feature;
