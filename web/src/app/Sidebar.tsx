import { ActionIcon, Group, Text } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { SearchIcon, SquarePenIcon } from "lucide-react";

import { runAction } from "@/keyboard/actions";
import { Keys } from "@/keyboard/Keys";

import { AccountMenu } from "./AccountMenu";
import type { NavEntry } from "./feature";
import { nav } from "./registry";
import classes from "./Sidebar.module.css";

export function Sidebar({ onChoose }: { onChoose?: () => void }) {
  const run = (id: string) => () => {
    onChoose?.();
    runAction(id);
  };
  const links = (group: NavEntry["group"], heading?: string) => {
    const entries = nav.filter((entry) => entry.group === group);
    return (
      <div>
        {heading && entries.length > 0 && <div className={classes.heading}>{heading}</div>}
        {entries.map(({ to, label, icon: Icon }) => (
          <Link key={to} to={to} className={classes.link} onClick={onChoose}>
            <Icon /> {label}
          </Link>
        ))}
      </div>
    );
  };
  return (
    <nav className={classes.nav} aria-label="Main">
      <div>
        <Group gap={8} pl={8} mb={8} h={28}>
          <img src="/icon.svg" alt="" width={20} height={20} />
          <Text fw={600} flex={1}>
            Scribe
          </Text>

          <ActionIcon variant="default" aria-label="Write a note" title="Write a note" onClick={run("new-note")}>
            <SquarePenIcon size={15} />
          </ActionIcon>
        </Group>
        <button type="button" className={classes.link} onClick={run("palette")}>
          <SearchIcon /> <span className={classes.grow}>Jump to…</span> <Keys keys="mod+k" />
        </button>
        {links("top")}
      </div>
      {links("work", "Work")}
      {links("library", "Library")}
      <div className={classes.bottom}>
        {links("bottom")}
        <AccountMenu onHelp={run("help")} />
      </div>
    </nav>
  );
}
