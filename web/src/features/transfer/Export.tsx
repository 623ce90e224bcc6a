import { Button, Group } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { useMutation } from "@tanstack/react-query";
import { DownloadIcon } from "lucide-react";
import { useState } from "react";

import { send, type Args } from "@/api/client";
import { ProjectPicker } from "@/records/ProjectPicker";
import { Section } from "@/ui/Section";

export function Export() {
  const [projectId, setProjectId] = useState<number | null>(null);
  return (
    <>
      <Section
        title="Export"
        description="Everything that you own, with work logs and links. The ZIP opens as an Obsidian vault. Either can be imported into another account."
      >
        <Group gap="xs">
          <Download label="Markdown (ZIP)" route="GET /api/export" args={{ format: "vault" }} />
          <Download label="JSON" route="GET /api/export" args={{ format: "json" }} />
        </Group>
      </Section>
      <Section
        title="Rules as files"
        description="Unpack it at the top of a repository, and Claude Code reads the rules from .claude/rules/ without Scribe."
      >
        <Group gap="xs">
          <ProjectPicker placeholder="Your global rules" value={projectId} onChange={setProjectId} />
          <Download label="Rules (ZIP)" route="GET /api/export/rules" args={{ project_id: projectId ?? undefined }} />
        </Group>
      </Section>
    </>
  );
}

function Download<R extends `GET /api/export${"" | "/rules"}`>(props: { label: string; route: R; args: Args<R> }) {
  const download = useMutation({
    mutationFn: async () => {
      const response = await send(props.route, props.args as object);
      const name = /filename="(.+)"/.exec(response.headers.get("content-disposition") ?? "")?.[1];
      const href = URL.createObjectURL(await response.blob());
      Object.assign(document.createElement("a"), { href, download: name }).click();
      URL.revokeObjectURL(href);
    },
    onError: (error) => notifications.show({ color: "red", message: error.message }),
  });
  return (
    <Button
      variant="default"
      leftSection={<DownloadIcon size={14} />}
      loading={download.isPending}
      onClick={() => download.mutate()}
    >
      {props.label}
    </Button>
  );
}
