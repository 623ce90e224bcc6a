import { createContext, use } from "react";

import type { Schemas } from "@/api/client";

export const MeContext = createContext<Schemas["Me"] | null>(null);

/** The signed-in user. */
export function useMe() {
  const me = use(MeContext);
  if (!me) throw new Error("useMe is for pages that need signing in.");
  return me;
}
