import { Anchor, Paper, Stack } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { BadgeCheckIcon } from "lucide-react";

import { useApi } from "@/api/queries";
import { recordPath } from "@/app/registry";
import { Page } from "@/ui/Page";
import { Pager, usePaging } from "@/ui/Pager";
import { Empty, Loaded } from "@/ui/states";

import { CheckForm, Conditions } from "./Verification";

export default function SweepPage() {
  const due = useApi("GET /api/rules", { check_due: true, ...usePaging() });
  return (
    <Page title="Checks due" width="text" crumbs={[{ label: "Rules", to: "/rules" }]}>
      <Loaded query={due}>
        {({ items, total }) => (
          <Stack>
            {total === 0 && (
              <Empty icon={BadgeCheckIcon} title="No check is due">
                A rule that says how to verify it comes up here from time to time, and when it lapses.
              </Empty>
            )}
            {items.map((rule) => (
              <Paper key={rule.id} withBorder p="md">
                <Anchor component={Link} to={recordPath(rule)} fw={550}>
                  {rule.title}
                </Anchor>
                <Conditions rule={rule} />
                <CheckForm id={rule.id} />
              </Paper>
            ))}
            <Pager total={total} />
          </Stack>
        )}
      </Loaded>
    </Page>
  );
}
