import type { LucideIcon } from "lucide-react";
import { useEffect, useEffectEvent, useSyncExternalStore } from "react";

/** One definition serves the shortcut, the help sheet and the palette. */
export interface Action {
  id: string;
  label: string;
  /** Its heading in the help sheet and the palette. */
  group: "This page" | "Create" | "Go to" | "General";
  /** "n", a sequence "g h", or "mod+s" for Ctrl or Cmd. Only those with `mod` work while typing. */
  keys?: string;
  icon?: LucideIcon;
  /** Where it leads. Give this or `run`. */
  to?: string;
  run?: () => void;
  /** It only makes sense as a key. */
  notInPalette?: boolean;
}

export type ActiveAction = Action & { run: () => void };

let active: ActiveAction[] = [];
const listeners = new Set<() => void>();

function publish(actions: ActiveAction[]) {
  active = actions;
  listeners.forEach((listener) => listener());
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Make actions available until the returned function is called. */
export function offer(actions: ActiveAction[]) {
  publish([...active, ...actions]);
  return () => publish(active.filter((action) => !actions.includes(action)));
}

export const activeActions = () => active;
export const useActiveActions = () => useSyncExternalStore(subscribe, activeActions);
export const runAction = (id: string) => active.find((action) => action.id === id)?.run();

/** Offer an action for as long as the component is on screen. */
export function useAction(action: Omit<ActiveAction, "group"> & Partial<Action>, enabled = true) {
  const { id, label, group = "This page", keys, icon, notInPalette } = action;
  const run = useEffectEvent(action.run);
  useEffect(() => {
    if (enabled) return offer([{ id, label, group, keys, icon, notInPalette, run: () => run() }]);
  }, [id, label, group, keys, icon, notInPalette, enabled]);
}
