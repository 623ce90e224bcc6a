import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  settings: [{ path: "mcp", label: "MCP Access", order: 15, page: lazy(() => import("./McpAccess")) }],
  slots: { dashboard: [{ component: lazy(() => import("./FirstRunGuide")), order: 0 }] },
} satisfies Feature;
