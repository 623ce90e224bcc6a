import { FileIcon } from "lucide-react";

import type { Feature, Kind, SlotEntry, SlotProps } from "./feature";

const features = Object.values(
  import.meta.glob<Feature>("../features/*/feature.ts", { eager: true, import: "default" }),
);

const byOrder = (a: { order?: number }, b: { order?: number }) => (a.order ?? 50) - (b.order ?? 50);

export const routes = features.flatMap((feature) => feature.routes ?? []);
export const nav = features.flatMap((feature) => feature.nav ?? []).sort(byOrder);
export const actions = features.flatMap((feature) => feature.actions ?? []);
export const settingsTabs = features.flatMap((feature) => feature.settings ?? []).sort(byOrder);
export const kinds = features.flatMap((feature) => feature.kinds ?? []);

export function slotEntries(name: keyof SlotProps, kind = ""): SlotEntry[] {
  const entries = features.flatMap((feature) => feature.slots?.[name] ?? []);
  return entries.filter((entry) => entry.kinds?.includes(kind) ?? true).sort(byOrder);
}

/** A kind that no feature declares can still be listed and read. */
export function kindNamed(name: string): Kind {
  const label = name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
  const undeclared = { name, label, plural: "Knowledge", icon: FileIcon, color: "gray", path: "/records", api: "" };
  return kinds.find((kind) => kind.name === name) ?? undeclared;
}

export function recordPath(record: { id: number; kind: string }) {
  return `${kindNamed(record.kind).path}/${record.id}`;
}

export function listPath(kind: Kind) {
  return routes.some((route) => route.path === kind.path) ? kind.path : `/knowledge?kind=${kind.name}`;
}
