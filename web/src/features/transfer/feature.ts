import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  settings: [{ path: "data", label: "Data", order: 50, page: lazy(() => import("./DataSettings")) }],
} satisfies Feature;
