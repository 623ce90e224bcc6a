import { useNavigate, useParams, useSearch } from "@tanstack/react-router";

type Change = Record<string, string | number | null | undefined>;

/** The query string, and a setter that changes the named parts. Any change goes back to a list's first page. */
export function useUrlState() {
  const state: Partial<Record<string, string>> = useSearch({ strict: false });
  const navigate = useNavigate();
  const set = (change: Change) =>
    void navigate({
      to: ".",
      search: (old: Change) => ({ ...old, page: null, ...change }),
      replace: true,
      resetScroll: "page" in change,
    });
  return [state, set] as const;
}

/** The `$id` of the route. */
export function useRouteId() {
  return Number(useParams({ strict: false }).id);
}
