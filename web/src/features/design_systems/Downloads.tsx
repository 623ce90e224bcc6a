import { Anchor, Group } from "@mantine/core";

/** `id` is a design system's or a project's. */
export function Downloads({ id }: { id: number }) {
  return (
    <Group gap="sm" fz="sm">
      {["stylesheet.css", "tokens.json"].map((file) => (
        <Anchor key={file} inherit href={`/api/design-systems/${id}/${file}`} download={file}>
          {file}
        </Anchor>
      ))}
    </Group>
  );
}
