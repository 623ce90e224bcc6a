import { Markdown } from "@/markdown/Markdown";

/** Its fence is longer than any run of backticks in the code, which therefore stays code. */
export function CodeBlock({ language, children: code }: { language: string; children: string }) {
  const fence = (code.match(/`{3,}/g) ?? []).reduce((longest, run) => (run > longest ? run : longest), "``") + "`";
  return <Markdown>{`${fence}${language.replace(/[^\w#+-]/g, "")}\n${code.trimEnd()}\n${fence}`}</Markdown>;
}
