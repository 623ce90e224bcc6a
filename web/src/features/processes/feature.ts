import { ListChecksIcon } from "lucide-react";
import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  kinds: [
    {
      name: "process",
      label: "Process",
      plural: "Processes",
      icon: ListChecksIcon,
      color: "cyan",
      path: "/processes",
      api: "/api/processes",
      fields: { when_to_use: "" },
      bodyPlaceholder: "The steps…",
      View: lazy(() => import("./WhenToUse")),
      Fields: lazy(() => import("./ProcessFields")),
    },
  ],
  routes: [{ path: "/processes", page: lazy(() => import("./ProcessesPage")) }],
  nav: [{ label: "Processes", to: "/processes", icon: ListChecksIcon, group: "library", order: 24 }],
} satisfies Feature;
