import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  slots: { "data-settings": [{ component: lazy(() => import("./BackupSettings")) }] },
} satisfies Feature;
