import { ShapesIcon } from "lucide-react";
import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  routes: [
    { path: "/shapes", page: lazy(() => import("./LedgersPage")) },
    { path: "/shapes/$id", page: lazy(() => import("./LedgerPage")) },
  ],
  nav: [{ label: "Shapes", to: "/shapes", icon: ShapesIcon, group: "library", order: 35 }],
  slots: {
    "record-panel": [{ component: lazy(() => import("./SnippetShapes")), kinds: ["snippet"], order: 20 }],
    "record-aside": [{ component: lazy(() => import("./ProjectShapes")), kinds: ["project"] }],
  },
} satisfies Feature;
