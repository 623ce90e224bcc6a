import { ScaleIcon } from "lucide-react";
import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  kinds: [
    {
      name: "rule",
      label: "Rule",
      plural: "Rules",
      icon: ScaleIcon,
      color: "orange",
      path: "/rules",
      api: "/api/rules",
    },
  ],
  routes: [{ path: "/rules", page: lazy(() => import("./RulesPage")) }],
  nav: [{ label: "Rules", to: "/rules", icon: ScaleIcon, group: "library", order: 20, keys: "g r" }],
} satisfies Feature;
