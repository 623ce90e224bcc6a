import { CodeIcon } from "lucide-react";
import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  kinds: [
    {
      name: "snippet",
      label: "Snippet",
      plural: "Snippets",
      icon: CodeIcon,
      color: "teal",
      path: "/snippets",
      api: "/api/snippets",
      fields: { code: "", language: "", signature: "", when_to_use: "", locations: [] },
      bodyPlaceholder: "Pitfalls, an example of its use…",
      View: lazy(() => import("./SnippetView")),
      Properties: lazy(() => import("./SnippetProperties")),
      Fields: lazy(() => import("./SnippetFields")),
    },
  ],
  routes: [
    { path: "/snippets", page: lazy(() => import("./SnippetsPage")) },
    { path: "/snippets/duplicates", page: lazy(() => import("./DuplicatesPage")) },
  ],
  nav: [{ label: "Snippets", to: "/snippets", icon: CodeIcon, group: "library", order: 30, keys: "g s" }],
  slots: { "record-aside": [{ component: lazy(() => import("./MergeHistory")), kinds: ["snippet"] }] },
} satisfies Feature;
