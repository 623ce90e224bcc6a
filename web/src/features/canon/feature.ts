import { NetworkIcon, SparklesIcon } from "lucide-react";
import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  kinds: [
    {
      name: "idea",
      label: "Idea",
      plural: "Family",
      icon: SparklesIcon,
      color: "orange",
      path: "/family",
      api: "/api/ideas",
      fields: { why: "", when_to_apply: "", platforms: [], exemplar_id: null, retired: false },
      bodyPlaceholder: "What the idea is…",
      Properties: lazy(() => import("./IdeaProperties")),
      Fields: lazy(() => import("./IdeaFields")),
    },
  ],
  routes: [{ path: "/family", page: lazy(() => import("./FamilyPage")) }],
  nav: [{ label: "Family", to: "/family", icon: NetworkIcon, group: "library", order: 40 }],
  settings: [
    {
      path: "platforms",
      label: "Platforms",
      order: 72,
      adminOnly: true,
      page: lazy(() => import("./PlatformSettings")),
    },
  ],
  slots: {
    "record-menu": [{ component: lazy(() => import("./PromoteItem")), kinds: ["note", "lesson", "snippet"] }],
    "record-panel": [{ component: lazy(() => import("./IdeaPanel")), kinds: ["idea"], order: 10 }],
    "record-aside": [{ component: lazy(() => import("./ProjectPlatforms")), kinds: ["project"], order: 20 }],
  },
} satisfies Feature;
