import { LightbulbIcon, ScaleIcon } from "lucide-react";
import { lazy } from "react";

import type { Feature } from "@/app/feature";

const CUES = { when_to_apply: "", examples: [], counter_examples: [], commands: [], writes: [], moments: [] };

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
      fields: {
        ...CUES,
        topic_id: null,
        overrides_id: null,
        preference: false,
        hold: false,
        verify_with: "",
        verify_every_days: null,
        lapses_when: "",
        lapses_on: null,
      },
      bodyPlaceholder: "The rule and its reason, in two sentences…",
      Properties: lazy(() => import("./RuleProperties")),
      Fields: lazy(() => import("./RuleFields")),
    },
    {
      name: "lesson",
      label: "Lesson",
      plural: "Lessons",
      icon: LightbulbIcon,
      color: "yellow",
      path: "/lessons",
      api: "/api/lessons",
      fields: { ...CUES, errors: [], rule_ids: [] },
      bodyPlaceholder: "What went wrong, and what to do instead…",
      Properties: lazy(() => import("./LessonProperties")),
      Fields: lazy(() => import("./LessonFields")),
    },
  ],
  routes: [
    { path: "/rules", page: lazy(() => import("./RulesPage")) },
    { path: "/rulebooks", page: lazy(() => import("./RulebooksPage")) },
    { path: "/sweep", page: lazy(() => import("./SweepPage")) },
    { path: "/lessons", page: lazy(() => import("./LessonsPage")) },
  ],
  nav: [
    { label: "Rules", to: "/rules", icon: ScaleIcon, group: "library", order: 20, keys: "g r" },
    { label: "Lessons", to: "/lessons", icon: LightbulbIcon, group: "library", order: 22 },
  ],
  slots: {
    "record-form": [
      { component: lazy(() => import("./CueFields")), kinds: ["rule", "lesson"], order: 10 },
      { component: lazy(() => import("./VerificationFields")), kinds: ["rule"], order: 11 },
    ],
    "record-panel": [
      { component: lazy(() => import("./Cues")), kinds: ["rule", "lesson"], order: 10 },
      { component: lazy(() => import("./Verification")), kinds: ["rule"], order: 11 },
    ],
  },
} satisfies Feature;
