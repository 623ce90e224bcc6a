import { TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { useLocation } from "@tanstack/react-router";
import { SearchIcon, SearchXIcon } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";

import { useUrlState } from "@/app/url";
import { moveRowFocus } from "@/keyboard/shortcuts";
import { usePaging } from "@/ui/Pager";
import { Empty } from "@/ui/states";

import { ProjectPicker } from "./ProjectPicker";
import { SystemFilter } from "./SystemFilter";
import { TagFilter } from "./TagPicker";

/** The arguments of a list operation, from the URL. */
export function useRecordFilters() {
  const [{ q, tag, project_id, system_id, area }] = useUrlState();
  const filters = {
    q: q?.trim() || undefined,
    tag,
    project_id: Number(project_id) || undefined,
    system_id: Number(system_id) || undefined,
    area,
  };
  return { args: { ...filters, ...usePaging() }, filtered: Object.values(filters).some(Boolean) };
}

/** A page's toolbar: search, project and tag, and any further filters as children. */
export function RecordFilters({ noProject, children }: { noProject?: boolean; children?: ReactNode }) {
  const [url, setUrl] = useUrlState();
  return (
    <>
      <SearchField />
      {children}
      {!noProject && (
        <ProjectPicker
          size="xs"
          w={160}
          placeholder="Any project"
          value={Number(url.project_id) || null}
          onChange={(project_id) => setUrl({ project_id })}
        />
      )}
      {!noProject && <SystemFilter />}
      <TagFilter value={url.tag ?? null} onChange={(tag) => setUrl({ tag })} />
    </>
  );
}

/** Keeps `q` in the URL. `/` focuses it. */
export function SearchField() {
  const [{ q = "" }, setUrl] = useUrlState();
  const input = useRef<HTMLInputElement>(null);
  const search = useDebouncedCallback((text: string) => setUrl({ q: text }), 120);
  useEffect(() => {
    // While it has the focus, the field is ahead of the URL.
    if (input.current && input.current !== document.activeElement) input.current.value = q;
  }, [q]);
  return (
    <TextInput
      ref={input}
      type="search"
      size="xs"
      flex="1 1 240px"
      aria-label="Search"
      placeholder="Search…"
      maxLength={1000}
      leftSection={<SearchIcon size={14} />}
      data-search
      autoFocus={useLocation().hash === "search"}
      defaultValue={q}
      onChange={(event) => search(event.target.value)}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing || !["ArrowDown", "Enter"].includes(event.key)) return;
        event.preventDefault();
        moveRowFocus(1);
      }}
    />
  );
}

export function NoMatches() {
  return (
    <Empty icon={SearchXIcon} title="Nothing matches">
      Try other words, or clear a filter.
    </Empty>
  );
}
