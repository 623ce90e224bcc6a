import { Avatar, Menu, Text, useComputedColorScheme } from "@mantine/core";
import { ChevronsUpDownIcon, KeyboardIcon, LogOutIcon, MoonIcon, SunIcon } from "lucide-react";

import { api } from "@/api/client";
import { showError } from "@/api/queries";
import { runAction } from "@/keyboard/actions";
import { forgetDrafts } from "@/records/drafts";

import { useMe } from "./session";

export function AccountMenu({ className, onHelp }: { className?: string; onHelp: () => void }) {
  const me = useMe();
  const dark = useComputedColorScheme() === "dark";
  const signOut = async () => {
    await api("POST /api/auth/logout");
    forgetDrafts(me.id);
    location.assign("/"); // a fresh page keeps nothing in memory
  };
  return (
    <Menu position="top-start" width={204}>
      <Menu.Target>
        <button type="button" className={className} aria-label={`Account: ${me.name}`}>
          <Avatar size={20} mx={-2} color="ink" aria-hidden>
            <Text span fz={11} fw={600}>
              {[...me.name][0]?.toUpperCase()}
            </Text>
          </Avatar>
          <Text span inherit truncate flex={1}>
            {me.name}
          </Text>
          <ChevronsUpDownIcon size={14} />
        </button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item leftSection={dark ? <SunIcon /> : <MoonIcon />} onClick={() => runAction("theme")}>
          {dark ? "Light theme" : "Dark theme"}
        </Menu.Item>
        <Menu.Item leftSection={<KeyboardIcon />} onClick={onHelp}>
          Keyboard shortcuts
        </Menu.Item>
        <Menu.Item leftSection={<LogOutIcon />} onClick={() => signOut().catch(showError)}>
          Sign out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
