import { useApi } from "@/api/queries";

export function useKeys() {
  return useApi("GET /api/api-keys", { limit: 200 });
}

/** When Claude Code was last heard from, with one key or with any. Nothing while that loads. */
export function useProgress(keyId?: number) {
  const keys = useKeys().data?.items.filter(({ id }) => id === (keyId ?? id));
  const latest = (field: "last_hook_at" | "last_tool_at") =>
    keys
      ?.flatMap((key) => key[field] ?? [])
      .sort()
      .at(-1);
  return keys && { hasKey: keys.length > 0, hookAt: latest("last_hook_at"), toolAt: latest("last_tool_at") };
}
