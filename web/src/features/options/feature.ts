import { SettingsIcon } from "lucide-react";
import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  nav: [{ label: "Settings", to: "/settings", icon: SettingsIcon, group: "bottom", order: 90 }],
  settings: [
    { path: "general", label: "General", order: 10, page: lazy(() => import("./GeneralSettings")) },
    { path: "integrations", label: "Integrations", order: 40, page: lazy(() => import("./IntegrationSettings")) },
  ],
} satisfies Feature;
