import type { Schemas } from "@/api/client";
import { useApi } from "@/api/queries";

export type Token = Schemas["ResolvedToken"];
export type Mode = "light" | "dark";

export const CATEGORIES: Record<Token["category"], string> = {
  color: "Colour",
  type: "Type",
  space: "Space",
  radius: "Radius",
  shadow: "Shadow",
  motion: "Motion",
  other: "Other",
};

/** All the resolved tokens of a design system or a project. */
export function useValues(id: number) {
  return useApi("GET /api/design-systems/{id}/values", { id, limit: 10_000 });
}

export const valueIn = (token: Token, mode: Mode) => (mode === "dark" && token.dark) || token.value;

const ROLES = {
  background: [/(background|bg(color)?|surface|canvas)(.(default|base))*$/i, /background|surface|canvas|paper|page/i],
  text: [/(text|fg(color)?|foreground|ink)(.(default|base|primary))*$/i, /text|foreground|\bink/i],
  accent: [/(accent|primary|brand)(.(default|base))*$/i, /accent|primary|brand|link/i],
};
export type Role = keyof typeof ROLES;

/** The colour that seems, by its name, to play that role. */
export function likelyFor(role: Role, tokens: Token[]) {
  const colours = tokens.filter(({ type }) => type === "color").sort((a, b) => a.name.length - b.name.length);
  return ROLES[role].map((names) => colours.find(({ name }) => names.test(name))).find(Boolean);
}

export const pageColour = (background: Token | undefined, mode: Mode) =>
  background ? valueIn(background, mode) : { light: "#ffffff", dark: "#111111" }[mode];
