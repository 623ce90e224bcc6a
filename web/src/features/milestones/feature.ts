import { FlagIcon } from "lucide-react";
import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  kinds: [
    {
      name: "milestone",
      label: "Milestone",
      plural: "Milestones",
      icon: FlagIcon,
      color: "orange",
      path: "/milestones",
      api: "/api/projects/{project_id}/milestones",
      needsProject: true,
      fields: { status: "active" },
      bodyPlaceholder: "The goal, the approach, and how to verify it…",
      Properties: lazy(() => import("./MilestoneProperties")),
      Fields: lazy(() => import("./MilestoneFields")),
    },
  ],
  slots: {
    "record-panel": [{ component: lazy(() => import("./Steps")), kinds: ["milestone"], order: 10 }],
    "record-tab": [
      { component: lazy(() => import("./ProjectMilestones")), kinds: ["project"], label: "Milestones", order: 10 },
    ],
  },
} satisfies Feature;
