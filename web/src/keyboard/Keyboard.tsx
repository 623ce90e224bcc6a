import { useMantineColorScheme } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { KeyboardIcon, PlusIcon, SearchIcon, SunMoonIcon } from "lucide-react";
import { lazy, Suspense, useEffect, useEffectEvent, useState } from "react";

import { actions, kinds, nav, settingsTabs } from "@/app/registry";
import { useMe } from "@/app/session";

import { offer, type Action } from "./actions";
import { Palette } from "./Palette";
import { listenForShortcuts, moveRowFocus } from "./shortcuts";

const HelpSheet = lazy(() => import("./HelpSheet"));

/** The actions of every page, their keys, the palette and the help sheet. */
export function Keyboard() {
  const [overlay, setOverlay] = useState<"palette" | "help">();
  const { is_admin } = useMe();
  const navigate = useNavigate();
  const toggleTheme = useEffectEvent(useMantineColorScheme({ keepTransitions: true }).toggleColorScheme);

  useEffect(listenForShortcuts, []);
  useEffect(() => {
    const search = () => {
      const field = document.querySelector<HTMLElement>("main [data-search]");
      if (field) field.focus();
      else void navigate({ to: "/knowledge", hash: "search" });
    };
    const group = "General";
    const keyOnly = { group, notInPalette: true } as const;
    const all: Action[] = [
      ...registeredActions(is_admin),
      { ...keyOnly, id: "palette", label: "Command palette", keys: "mod+k", run: () => setOverlay("palette") },
      { group, id: "search", label: "Search", keys: "/", icon: SearchIcon, run: search },
      { group, id: "help", label: "Keyboard shortcuts", keys: "?", icon: KeyboardIcon, run: () => setOverlay("help") },
      { group, id: "theme", label: "Switch between light and dark", icon: SunMoonIcon, run: () => toggleTheme() },
      { ...keyOnly, id: "next", label: "Next row", keys: "j", run: () => moveRowFocus(1) },
      { ...keyOnly, id: "previous", label: "Previous row", keys: "k", run: () => moveRowFocus(-1) },
      { ...keyOnly, id: "leave", label: "Close, leave the field, or go to the dashboard", keys: "Escape", to: "/" },
    ];
    return offer(all.map((action) => ({ run: () => void navigate({ href: action.to }), ...action })));
  }, [navigate, is_admin]);

  const close = () => setOverlay(undefined);
  return (
    <Suspense>
      {overlay === "palette" && <Palette onClose={close} />}
      {overlay === "help" && <HelpSheet onClose={close} />}
    </Suspense>
  );
}

function registeredActions(isAdmin: boolean): Action[] {
  const goTo = (label: string, to: string): Action => ({ id: to, label, to, group: "Go to" });
  const create = kinds.map(({ name, label, path }): Action => {
    return {
      id: `new-${name}`,
      label: `New ${label.toLowerCase()}`,
      group: "Create",
      icon: PlusIcon,
      to: `${path}/new`,
    };
  });
  return [
    ...actions,
    ...create.filter(({ id, to }) => !actions.some((action) => action.id === id || action.to === to)),
    ...nav.map(({ label, to, keys, icon }) => ({ ...goTo(label, to), keys, icon })),
    ...settingsTabs
      .filter(({ adminOnly }) => isAdmin || !adminOnly)
      .map(({ label, path }) => goTo(`Settings: ${label}`, `/settings/${path}`)),
  ];
}
