import type { UseFormReturnType } from "@mantine/form";
import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";

import type { Schemas } from "@/api/client";
import type { Action } from "@/keyboard/actions";

/** What `features/<name>/feature.ts` exports by default. It is part of the first load, so use `lazy` components. */
export interface Feature {
  routes?: PageRoute[];
  nav?: NavEntry[];
  actions?: Action[];
  settings?: SettingsTab[];
  kinds?: Kind[];
  slots?: { [Name in keyof SlotProps]?: SlotEntry[] };
}

export interface PageRoute {
  /** Such as "/rulebooks/$id". */
  path: string;
  page: ComponentType;
  /** Shown without the shell, and without signing in. */
  public?: boolean;
}

/** A link in the sidebar, and a "Go to" action. */
export interface NavEntry {
  label: string;
  to: string;
  icon: LucideIcon;
  group: "top" | "work" | "library" | "bottom";
  order: number;
  keys?: string;
}

/** A page at /settings/<path>. */
export interface SettingsTab {
  path: string;
  label: string;
  order: number;
  page: ComponentType;
  adminOnly?: boolean;
}

export type AnyRecord = Schemas["AnyRecord"];
export type RecordValues = { title: string; body: string; tags: string[]; project_id?: number | null };
export type RecordFormState<Own = Record<string, unknown>> = UseFormReturnType<RecordValues & Own>;

/** A component whose props are of its own kind's types, which the registry cannot know. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
type OfKind = ComponentType<any>;

/** A kind of record. It gets the pages <path>/new, <path>/$id and <path>/$id/edit. */
export interface Kind {
  /** As the server names it. */
  name: string;
  label: string;
  plural: string;
  icon: LucideIcon;
  /** A Mantine colour. */
  color: string;
  /** Such as "/notes". A route with exactly this path is the kind's list. */
  path: string;
  /** The collection that takes POST, and PATCH on /{id}. It may name form fields: "/api/projects/{project_id}/…". */
  api: string;
  /** A record of this kind cannot be saved without a project. */
  needsProject?: boolean;
  /** The kind's own form fields, with their values in a new record. */
  fields?: Record<string, unknown>;
  bodyPlaceholder?: string;
  /** Above the body. Takes `{ record }`. */
  View?: OfKind;
  /** `<Property>` rows in the side column. Takes `{ record }`. */
  Properties?: OfKind;
  /** Inputs for `fields`, above the editor. Takes `{ form, record }`, without `record` for a new one. */
  Fields?: OfKind;
}

/** The places that features can add to, and the props that each passes. */
export interface SlotProps {
  /** Icon buttons at the right of every page's header. */
  header: object;
  /** Below the sign-in form. */
  "sign-in": object;
  /** `<Section>`s of the dashboard. */
  dashboard: object;
  /** `<Section>`s of Settings → General. */
  "general-settings": object;
  /** `<Section>`s of Settings → Integrations. */
  "integration-settings": object;
  /** `<Section>`s of Settings → Config. */
  "config-settings": object;
  /** `<Section>`s at the end of Settings → Data. */
  "data-settings": object;
  /** Buttons in a record's header, such as Share. */
  "record-actions": { record: AnyRecord };
  /** `<Menu.Item>`s in a record's menu. */
  "record-menu": { record: AnyRecord };
  /** Alerts below a record's title. */
  "record-notice": { record: AnyRecord };
  /** `<Section>`s below a record's body. */
  "record-panel": { record: AnyRecord };
  /** Tabs beside a record's Overview. Each needs a `label`. */
  "record-tab": { record: AnyRecord };
  /** `<Section>`s in a record's side column. */
  "record-aside": { record: AnyRecord };
  /** Below the form's editor. */
  "record-form": { kind: Kind; form: RecordFormState; record?: AnyRecord };
}

export interface SlotEntry {
  component: OfKind;
  /** Lower comes first. The default is 50. */
  order?: number;
  /** In a record's slots: only for these kinds. */
  kinds?: string[];
  label?: string;
}
