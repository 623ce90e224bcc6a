import { Stack } from "@mantine/core";

import { Slot } from "@/app/Slot";
import { Page } from "@/ui/Page";

export default function DashboardPage() {
  return (
    <Page title="Dashboard">
      <Stack gap={32}>
        <Slot name="dashboard" />
      </Stack>
    </Page>
  );
}
