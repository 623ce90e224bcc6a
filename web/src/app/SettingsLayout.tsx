import { Stack } from "@mantine/core";
import { Link, useParams } from "@tanstack/react-router";

import { Lazy } from "@/ui/Lazy";
import { Page } from "@/ui/Page";
import { Empty, Loading } from "@/ui/states";

import { settingsTabs } from "./registry";
import { useMe } from "./session";
import classes from "./SettingsLayout.module.css";

export default function SettingsLayout() {
  const { is_admin } = useMe();
  const { tab } = useParams({ strict: false });
  const tabs = settingsTabs.filter(({ adminOnly }) => is_admin || !adminOnly);
  const current = tabs.find(({ path }) => path === tab);
  return (
    <Page title={current?.label ?? "Not found"} crumbs={[{ label: "Settings", to: "/settings" }]} width="wide">
      <div className={classes.layout}>
        <nav className={classes.tabs} aria-label="Settings">
          {tabs.map(({ path, label }) => (
            <Link key={path} to={`/settings/${path}`}>
              {label}
            </Link>
          ))}
        </nav>
        <Stack gap={36} className={classes.content}>
          {current ? (
            <Lazy of={current.page} fallback={<Loading />}>
              <current.page />
            </Lazy>
          ) : (
            <Empty title="There are no such settings" />
          )}
        </Stack>
      </div>
    </Page>
  );
}
