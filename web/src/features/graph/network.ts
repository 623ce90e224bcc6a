import type { SimulationNodeDatum } from "d3-force";

import type { Schemas } from "@/api/client";

export interface Dot extends SimulationNodeDatum {
  /** A record's id, or a tag. */
  id: number | string;
  kind: string;
  label: string;
  neighbours: Set<Dot>;
  x: number;
  y: number;
}

export interface Network {
  /** Best connected first. */
  dots: Dot[];
  lines: { source: Dot; target: Dot }[];
}

export const radius = (dot: Dot) => 3.5 + Math.min(Math.sqrt(dot.neighbours.size), 9);

/** Records and, if wanted, their tags, each tag joined to the one above it. */
export function buildNetwork({ nodes, edges }: Schemas["Graph"], withTags: boolean): Network {
  const dots = new Map<Dot["id"], Dot>();
  const lines: Network["lines"] = [];
  const add = (id: Dot["id"], kind: string, label: string) => {
    const dot = { id, kind, label, neighbours: new Set<Dot>(), x: NaN, y: NaN };
    dots.set(id, dot);
    return dot;
  };
  const join = (source?: Dot, target?: Dot) => {
    if (!source || !target || source.neighbours.has(target)) return;
    source.neighbours.add(target);
    target.neighbours.add(source);
    lines.push({ source, target });
  };
  const tagDot = (tag: string): Dot => {
    const dot = dots.get(tag) ?? add(tag, "tag", `#${tag}`);
    if (tag.includes("/")) join(dot, tagDot(tag.slice(0, tag.lastIndexOf("/"))));
    return dot;
  };
  for (const { id, kind, title, tags } of nodes) {
    const dot = add(id, kind, title);
    if (withTags) tags.forEach((tag) => join(dot, tagDot(tag.toLowerCase())));
  }
  edges.forEach(({ source, target }) => join(dots.get(source), dots.get(target)));
  return { dots: [...dots.values()].sort((a, b) => b.neighbours.size - a.neighbours.size), lines };
}
