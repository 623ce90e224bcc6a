import { LibraryIcon, Trash2Icon } from "lucide-react";
import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  routes: [
    { path: "/knowledge", page: lazy(() => import("./KnowledgePage")) },
    { path: "/trash", page: lazy(() => import("./TrashPage")) },
  ],
  nav: [
    { label: "Knowledge", to: "/knowledge", icon: LibraryIcon, group: "top", order: 20, keys: "g k" },
    { label: "Trash", to: "/trash", icon: Trash2Icon, group: "bottom", order: 80, keys: "g x" },
  ],
  slots: { "record-aside": [{ component: lazy(() => import("./Links")), order: 60 }] },
} satisfies Feature;
