import { api } from "@/api/client";

/** A wikilink that has been begun, at the end of a text. */
export const OPEN_WIKILINK = /\[\[([^[\]|\n]{0,100})$/;

/** Records for what has been typed after `[[`, each with the link that would reach it. */
export async function linkTargets(typed: string) {
  const { items } = await api("GET /api/records", { q: typed, limit: 30 });
  const inTitle = ({ title }: { title: string }) => Number(title.toLowerCase().includes(typed.toLowerCase()));
  const best = items.toSorted((a, b) => inTitle(b) - inTitle(a)).slice(0, 7);
  return best.map(({ id, kind, title }) => {
    const namesakes = items.filter((other) => other.title.toLowerCase() === title.toLowerCase());
    const byTitle = namesakes.length === 1 && !/[[\]|`]|^#/.test(title);
    return { id, kind, title, link: byTitle ? `[[${title}]]` : `[[#${id}]]` };
  });
}
