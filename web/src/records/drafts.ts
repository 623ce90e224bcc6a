import type { RecordValues } from "@/app/feature";

export type Values = RecordValues & Record<string, unknown>;

/** Unsaved work, with the state of the record that it began from. */
export interface Draft {
  values: Values;
  base: Values;
  version?: number;
}

const prefix = (userId: number) => `scribe-draft:${userId}:`;

export const draftKey = (userId: number, subject: number | string) => prefix(userId) + subject;

export function readDraft(key: string): Draft | undefined {
  return JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined;
}

/** Says whether there was room for it. */
export function keepDraft(key: string, draft: Draft) {
  try {
    localStorage.setItem(key, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

export function forgetDraft(key: string) {
  localStorage.removeItem(key);
}

export function forgetDrafts(userId: number) {
  Object.keys(localStorage)
    .filter((key) => key.startsWith(prefix(userId)))
    .forEach(forgetDraft);
}
