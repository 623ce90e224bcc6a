import type { Schemas } from "@/api/client";

export type ForgeKind = Schemas["ForgeSummary"]["kind"];

export const KINDS: Record<ForgeKind, { label: string; url: string; rights: string }> = {
  github: { label: "GitHub", url: "https://github.com", rights: "It needs to read the contents of repositories." },
  gitlab: { label: "GitLab", url: "https://gitlab.com", rights: "It needs the read_api scope." },
  gitea: { label: "Forgejo or Gitea", url: "", rights: "It needs read:repository and read:user." },
};
