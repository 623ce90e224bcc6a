import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  routes: [{ path: "/setup", page: lazy(() => import("./SetupPage")), public: true }],
} satisfies Feature;
