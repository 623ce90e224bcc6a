import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  slots: { "integration-settings": [{ component: lazy(() => import("./SearxngSettings")), order: 60 }] },
} satisfies Feature;
