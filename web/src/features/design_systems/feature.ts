import { PaletteIcon } from "lucide-react";
import { lazy } from "react";

import type { Feature } from "@/app/feature";

const kinds = ["design_system"];

export default {
  kinds: [
    {
      name: "design_system",
      label: "Design system",
      plural: "Design systems",
      icon: PaletteIcon,
      color: "pink",
      path: "/design-systems",
      api: "/api/design-systems",
      fields: { parent_id: null },
      bodyPlaceholder: "Guidance: the tone, and when to use what…",
      Properties: lazy(() => import("./DesignProperties")),
      Fields: lazy(() => import("./DesignFields")),
    },
  ],
  routes: [{ path: "/design-systems", page: lazy(() => import("./DesignSystemsPage")) }],
  nav: [{ label: "Design systems", to: "/design-systems", icon: PaletteIcon, group: "library", order: 45 }],
  slots: {
    "record-panel": [
      { component: lazy(() => import("./Tokens")), kinds, order: 10 },
      { component: lazy(() => import("./Departures")), kinds, order: 12 },
      { component: lazy(() => import("./FailingSnippets")), kinds, order: 14 },
    ],
    "record-tab": [
      { component: lazy(() => import("./Preview")), kinds, label: "Preview", order: 10 },
      { component: lazy(() => import("./Check")), kinds, label: "Check", order: 20 },
      { component: lazy(() => import("./Import")), kinds, label: "Import", order: 30 },
      { component: lazy(() => import("./ProjectDesign")), kinds: ["project"], label: "Design", order: 70 },
    ],
  },
} satisfies Feature;
