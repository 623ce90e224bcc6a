import { Drawer } from "@mantine/core";
import { Outlet } from "@tanstack/react-router";
import { useState } from "react";

import { Keyboard } from "@/keyboard/Keyboard";
import { OpenSidebarContext } from "@/ui/Page";

import classes from "./Shell.module.css";
import { Sidebar } from "./Sidebar";

export function Shell() {
  const [drawerOpen, setDrawerOpen] = useState(false);
  return (
    <div className={classes.shell}>
      <div className={classes.sidebar}>
        <Sidebar />
      </div>
      <Drawer
        opened={drawerOpen}
        onClose={() => setDrawerOpen(false)}
        size={260}
        padding={0}
        withCloseButton={false}
        attributes={{ content: { "aria-label": "Navigation" } }}
        classNames={{ body: classes.drawer }}
      >
        <Sidebar onChoose={() => setDrawerOpen(false)} />
      </Drawer>
      <main className={classes.main}>
        <OpenSidebarContext value={() => setDrawerOpen(true)}>
          <Outlet />
        </OpenSidebarContext>
      </main>
      <Keyboard />
    </div>
  );
}
