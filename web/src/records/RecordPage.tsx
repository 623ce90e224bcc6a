import { Stack, Tabs, Title } from "@mantine/core";

import { useApi } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { kindNamed, slotEntries } from "@/app/registry";
import { Slot } from "@/app/Slot";
import { useRouteId, useUrlState } from "@/app/url";
import { Lazy } from "@/ui/Lazy";
import { Page } from "@/ui/Page";
import { Loaded, Loading } from "@/ui/states";

import { crumbsOf } from "./crumbs";
import { RecordActions } from "./RecordActions";
import { RecordBody } from "./RecordBody";
import classes from "./RecordPage.module.css";
import { RecordProperties } from "./RecordProperties";

export default function RecordPage() {
  const query = useApi("GET /api/records/{id}", { id: useRouteId() });
  const record = query.data;
  return (
    <Page
      title={record?.title ?? ""}
      crumbs={record && crumbsOf(kindNamed(record.kind), record)}
      actions={record && !query.isError && <RecordActions record={record} />}
      ownHeading
    >
      <Loaded query={query}>{(record) => <Content record={record} />}</Loaded>
    </Page>
  );
}

function Content({ record }: { record: AnyRecord }) {
  const [url, setUrl] = useUrlState();
  const tabs = slotEntries("record-tab", record.kind);
  const Tab = tabs.find(({ label }) => label === url.tab)?.component;
  const content = Tab ? (
    <Lazy key={url.tab} of={Tab} fallback={<Loading />}>
      <Tab record={record} />
    </Lazy>
  ) : (
    <Overview record={record} />
  );
  return (
    <>
      <Title order={1} className={classes.title}>
        {record.title}
      </Title>
      <Slot name="record-notice" of={record.kind} record={record} />
      {tabs.length === 0 ? (
        content
      ) : (
        <Tabs value={Tab ? url.tab : "Overview"} onChange={(tab) => setUrl({ tab: tab === "Overview" ? null : tab })}>
          <Tabs.List mb="lg">
            {["Overview", ...tabs.map(({ label = "" }) => label)].map((label) => (
              <Tabs.Tab key={label} value={label}>
                {label}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          <Tabs.Panel value={(Tab && url.tab) || "Overview"}>{content}</Tabs.Panel>
        </Tabs>
      )}
    </>
  );
}

function Overview({ record }: { record: AnyRecord }) {
  const { View } = kindNamed(record.kind);
  return (
    <div className={classes.columns}>
      <Stack component="article" gap={28} miw={0}>
        {View && (
          <Lazy of={View}>
            <View record={record} />
          </Lazy>
        )}
        <RecordBody record={record} />
        <Slot name="record-panel" of={record.kind} record={record} />
      </Stack>
      <Stack gap="lg" className={classes.aside}>
        <RecordProperties record={record} />
        <Slot name="record-aside" of={record.kind} record={record} />
      </Stack>
    </div>
  );
}
