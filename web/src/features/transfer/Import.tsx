import { Alert, Button, Checkbox, FileButton, Group, Progress as Bar, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { FileIcon, FolderIcon } from "lucide-react";
import { useState } from "react";

import { refresh } from "@/api/queries";
import { ProjectPicker } from "@/records/ProjectPicker";
import { Section } from "@/ui/Section";

import { Report } from "./Report";
import { importing, ofFile, ofFolder, type Progress, type Upload } from "./upload";

const WHOLE_FOLDER = { webkitdirectory: "" } as object;

export function Import() {
  const [upload, setUpload] = useState<Upload>();
  const [projectId, setProjectId] = useState<number | null>(null);
  const [redact, setRedact] = useState(true);
  const [allMarkdown, setAllMarkdown] = useState(false);
  const [progress, setProgress] = useState<Progress>();
  const run = useMutation({
    mutationFn: async (dry_run: boolean) => {
      setProgress(undefined);
      const options = { project_id: projectId ?? undefined, dry_run, redact, all_markdown: allMarkdown };
      if (upload) for await (const step of importing(upload, options)) setProgress(step);
    },
    onSettled: () => void refresh(),
  });
  const choose = (chosen: Upload) => {
    setUpload(chosen);
    setProgress(undefined);
    run.reset();
  };
  return (
    <Section
      title="Import"
      description="A repository's CLAUDE.md, AGENTS.md and rule folders, a folder of Markdown such as an Obsidian vault, beads issues, or an export of Scribe. Importing again updates, and never overwrites an edit made here."
    >
      <Stack gap="sm">
        <Group gap="xs">
          <FileButton onChange={(file) => file && choose(ofFile(file))} inputProps={{ "aria-label": "File or ZIP" }}>
            {(props) => (
              <Button {...props} variant="default" disabled={run.isPending} leftSection={<FileIcon size={14} />}>
                Choose a file or ZIP
              </Button>
            )}
          </FileButton>
          <FileButton
            multiple
            onChange={(files) => files.length > 0 && choose(ofFolder(files))}
            inputProps={{ "aria-label": "Folder", ...WHOLE_FOLDER }}
          >
            {(props) => (
              <Button {...props} variant="default" disabled={run.isPending} leftSection={<FolderIcon size={14} />}>
                Choose a folder
              </Button>
            )}
          </FileButton>
          <Text size="sm" fw={500} truncate>
            {upload?.name}
          </Text>
        </Group>
        {upload && (
          <>
            <ProjectPicker
              label="Into"
              description="Without one, a repository gets a project of its own."
              maw={360}
              value={projectId}
              onChange={setProjectId}
            />
            <Checkbox label="Redact credentials" checked={redact} onChange={() => setRedact(!redact)} />
            <Checkbox
              label="All Markdown: take a repository's other Markdown files too, as notes"
              checked={allMarkdown}
              onChange={() => setAllMarkdown(!allMarkdown)}
            />
            <Group gap="xs">
              <Button disabled={run.isPending} onClick={() => run.mutate(false)}>
                Import
              </Button>
              <Button disabled={run.isPending} variant="default" onClick={() => run.mutate(true)}>
                Dry run
              </Button>
            </Group>
          </>
        )}
        {run.isPending && (
          <Bar
            animated
            aria-label={progress?.stage === "linking" ? "Linking" : "Reading"}
            value={Math.max(5, (100 * (progress?.done ?? 0)) / (progress?.total || 1))}
          />
        )}
        {run.error && <Alert color="red">{run.error.message}</Alert>}
        {progress && <Report progress={progress} isDryRun={run.variables === true} isOver={!run.isPending} />}
      </Stack>
    </Section>
  );
}
