import hljs from "highlight.js/lib/common";

const LONGEST = 50_000;

export function highlight(code: string, language: string) {
  if (code.length <= LONGEST && hljs.getLanguage(language)) return hljs.highlight(code, { language }).value;
}
