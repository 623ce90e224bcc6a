import { FileTextIcon, SquarePenIcon } from "lucide-react";
import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default {
  kinds: [
    {
      name: "note",
      label: "Note",
      plural: "Notes",
      icon: FileTextIcon,
      color: "blue",
      path: "/notes",
      api: "/api/notes",
    },
  ],
  routes: [{ path: "/notes", page: lazy(() => import("./NotesPage")) }],
  nav: [{ label: "Notes", to: "/notes", icon: FileTextIcon, group: "library", order: 10, keys: "g n" }],
  actions: [{ id: "new-note", label: "New note", group: "Create", keys: "n", icon: SquarePenIcon, to: "/notes/new" }],
} satisfies Feature;
