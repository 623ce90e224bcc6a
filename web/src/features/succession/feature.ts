import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  slots: {
    "record-menu": [{ component: lazy(() => import("./SupersedeItem")) }],
    "record-notice": [{ component: lazy(() => import("./Successor")) }],
  },
} satisfies Feature;
