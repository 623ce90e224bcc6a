import { RadarIcon } from "lucide-react";
import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  routes: [{ path: "/recall", page: lazy(() => import("./RecallPage")) }],
  nav: [{ label: "Recall", to: "/recall", icon: RadarIcon, group: "bottom", order: 5 }],
  slots: {
    "general-settings": [
      { component: lazy(() => import("./ReplyShapes")), order: 60 },
      { component: lazy(() => import("./Moments")), order: 61 },
    ],
  },
} satisfies Feature;
