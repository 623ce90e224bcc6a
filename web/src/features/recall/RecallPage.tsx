import { Tabs } from "@mantine/core";

import { useUrlState } from "@/app/url";
import { Page } from "@/ui/Page";

import { Receipts } from "./Receipts";
import { Telemetry } from "./Telemetry";
import { Trial } from "./Trial";
import { Tuning } from "./Tuning";

const TRIAL = { value: "try", label: "Try it", Panel: Trial };
const TABS = [
  TRIAL,
  { value: "telemetry", label: "Telemetry", Panel: Telemetry },
  { value: "receipts", label: "Receipts", Panel: Receipts },
  { value: "tuning", label: "Tuning", Panel: Tuning },
];

export default function RecallPage() {
  const [url, setUrl] = useUrlState();
  const { value, Panel } = TABS.find((tab) => tab.value === url.tab) ?? TRIAL;
  return (
    <Page title="Recall" width="text">
      <Tabs value={value} onChange={(tab) => setUrl({ tab, session: null })}>
        <Tabs.List mb="lg">
          {TABS.map((tab) => (
            <Tabs.Tab key={tab.value} value={tab.value}>
              {tab.label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value={value}>
          <Panel />
        </Tabs.Panel>
      </Tabs>
    </Page>
  );
}
