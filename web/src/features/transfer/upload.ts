import { downloadZip } from "client-zip";

import { send, type Args } from "@/api/client";

export type Outcome = "created" | "updated" | "unchanged" | "skipped";

export interface Item {
  source: string;
  outcome: Outcome;
  id: number | null;
  kind: string | null;
  title: string | null;
  reason: string;
  redacted: string[];
  needs_cue: boolean;
}

/** One line of an import's reply. OpenAPI cannot describe a stream, so this follows `transfer/schemas.py`. */
export interface Progress {
  stage: "reading" | "linking" | "finished" | "failed";
  done: number;
  total: number;
  items: Item[];
  remarks: { source: string; text: string }[];
  error: string;
}

export interface Upload {
  name: string;
  content: () => Promise<Blob>;
}

const MAY_BE_READ = /\.(md|mdc|markdown|jsonl|cursorrules)$/i;
const NEVER_READ = /\/(\.git|node_modules)\//;

export function ofFile(file: File): Upload {
  return { name: file.name, content: async () => file };
}

/** Attachments are only listed, so they go as empty files. */
export function ofFolder(files: File[]): Upload {
  const members = files
    .filter((file) => !NEVER_READ.test(file.webkitRelativePath))
    .map((file) => ({
      name: file.webkitRelativePath,
      lastModified: file.lastModified,
      input: MAY_BE_READ.test(file.name) ? file : "",
    }));
  return { name: files[0]?.webkitRelativePath.split("/")[0] ?? "folder", content: () => downloadZip(members).blob() };
}

/** Each progress that it yields lists all that has been done so far. */
export async function* importing(upload: Upload, options: Omit<Args<"POST /api/import">, "name">) {
  const response = await send("POST /api/import", { name: upload.name, ...options }, await upload.content());
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let whole: Progress | undefined;
  let rest = "";
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.map((text): Progress => JSON.parse(text))) {
      const { items = [], remarks = [] } = whole ?? {};
      yield (whole = { ...line, items: items.concat(line.items), remarks: remarks.concat(line.remarks) });
    }
  }
  if (whole?.stage !== "finished") throw new Error(whole?.error || "The import was cut short. Run it again.");
}
