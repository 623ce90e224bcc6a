import { Select, TagsInput, Text, type TagsInputProps } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { HashIcon } from "lucide-react";
import { useState } from "react";

import { useApi } from "@/api/queries";

/** The commonest tags that hold the text, each followed by those below it. */
function useTagTree(text: string) {
  const [q] = useDebouncedValue(text.replace(/^#/, ""), 120);
  const items = useApi("GET /api/tags", { q, limit: 100 }, { keepPrevious: true }).data?.items ?? [];
  const counts = new Map(items.map(({ tag, count }) => [tag, count]));
  const parent = (tag: string) => tag.slice(0, Math.max(tag.lastIndexOf("/"), 0));
  const depth = (tag: string): number => (counts.has(parent(tag)) ? depth(parent(tag)) + 1 : 0);
  const all = [...counts.keys()];
  const subtree = (tag: string): string[] => [tag, ...all.filter((other) => parent(other) === tag).flatMap(subtree)];
  const renderOption = ({ option: { value: tag } }: { option: { value: string } }) => (
    <>
      <Text span inherit truncate flex={1} pl={depth(tag) * 12}>
        {tag}
      </Text>
      <Text span size="xs" c="dimmed">
        {counts.get(tag)}
      </Text>
    </>
  );
  return { tags: all.filter((tag) => depth(tag) === 0).flatMap(subtree), renderOption };
}

export function TagPicker(props: TagsInputProps) {
  const [text, setText] = useState("");
  const { tags, renderOption } = useTagTree(text);
  return (
    <TagsInput
      aria-label={props.label ? undefined : "Tags"}
      placeholder="Add a tag"
      leftSection={<HashIcon size={14} />}
      data={tags}
      renderOption={renderOption}
      onSearchChange={setText}
      {...props}
    />
  );
}

export function TagFilter({ value, onChange }: { value: string | null; onChange: (tag: string | null) => void }) {
  const [text, setText] = useState("");
  const { tags, renderOption } = useTagTree(text === value ? "" : text);
  return (
    <Select
      size="xs"
      w={160}
      aria-label="Tag"
      placeholder="Any tag"
      leftSection={<HashIcon size={14} />}
      searchable
      clearable
      clearButtonProps={{ "aria-label": "Clear the tag" }}
      nothingFoundMessage="No such tag"
      comboboxProps={{ width: 240, position: "bottom-end" }}
      data={value && !tags.includes(value) ? [value, ...tags] : tags}
      renderOption={renderOption}
      value={value}
      onChange={onChange}
      onSearchChange={setText}
    />
  );
}
