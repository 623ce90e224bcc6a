import type { Schemas } from "@/api/client";

/** Such as "total in shop:src/cart.py". */
export function describePlace({ repo, path, symbol }: Schemas["Place"]) {
  return [symbol, [repo, path].filter(Boolean).join(":")].filter(Boolean).join(" in ");
}
