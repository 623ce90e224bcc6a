import { Popover, Text, useComputedColorScheme } from "@mantine/core";
import { ChevronsUpDownIcon, KeyboardIcon, LogOutIcon, MoonIcon, SunIcon, type LucideIcon } from "lucide-react";
import { useState } from "react";

import { api } from "@/api/client";
import { showError } from "@/api/queries";
import { runAction } from "@/keyboard/actions";
import { forgetDrafts } from "@/records/drafts";

import { useMe } from "./session";
import classes from "./Sidebar.module.css";

/** Not Mantine's Menu, which would add 13 KB to the first load. */
export function AccountMenu({ onHelp }: { onHelp: () => void }) {
  const me = useMe();
  const [opened, setOpened] = useState(false);
  const dark = useComputedColorScheme() === "dark";
  const signOut = async () => {
    await api("POST /api/auth/logout");
    forgetDrafts(me.id);
    location.assign("/"); // a fresh page keeps nothing in memory
  };
  const item = (Icon: LucideIcon, label: string, run: () => void) => {
    const choose = () => {
      setOpened(false);
      run();
    };
    return (
      <button type="button" role="menuitem" className={classes.link} onClick={choose}>
        <Icon /> {label}
      </button>
    );
  };
  return (
    <Popover opened={opened} onChange={setOpened} position="top" width="target" shadow="md" trapFocus returnFocus>
      <Popover.Target popupType="menu">
        <button
          type="button"
          className={classes.link}
          aria-label={`Account: ${me.name}`}
          onClick={() => setOpened(!opened)}
        >
          <span className={classes.initial} data-initial={[...me.name][0]} />
          <Text span inherit truncate flex={1}>
            {me.name}
          </Text>
          <ChevronsUpDownIcon size={14} />
        </button>
      </Popover.Target>
      <Popover.Dropdown role="menu" p={4}>
        {item(dark ? SunIcon : MoonIcon, dark ? "Light theme" : "Dark theme", () => runAction("theme"))}
        {item(KeyboardIcon, "Keyboard shortcuts", onHelp)}
        {item(LogOutIcon, "Sign out", () => signOut().catch(showError))}
      </Popover.Dropdown>
    </Popover>
  );
}
