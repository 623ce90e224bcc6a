import { Anchor, Stack, Text } from "@mantine/core";

import type { Schemas } from "@/api/client";
import { useUrlState } from "@/app/url";
import { Section } from "@/ui/Section";

import { CoverageTable } from "./CoverageTable";

export function Folders({ coverage: { folders, problems } }: { coverage: Schemas["Coverage"] }) {
  const [, setUrl] = useUrlState();
  return (
    <Stack gap="xl">
      <CoverageTable
        heading="Folder or file"
        rows={folders}
        name={({ path }) => (
          <Anchor
            component="button"
            inherit
            data-row
            onClick={() => setUrl({ path, tab: /\.\w+$/.test(path) ? "shapes" : "folders" })}
          >
            {path.split("/").at(-1)}
          </Anchor>
        )}
      />
      {problems.length > 0 && (
        <Section title="Files that could not be read whole">
          {problems.map(({ path, problem }) => (
            <Text key={path} size="sm">
              {path} {problem}.
            </Text>
          ))}
        </Section>
      )}
    </Stack>
  );
}
