import { Button, Select } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { ScaleIcon } from "lucide-react";

import type { Schemas } from "@/api/client";
import { useApi } from "@/api/queries";
import { useUrlState } from "@/app/url";
import { NewButton } from "@/records/NewButton";
import { NoMatches, RecordFilters, useRecordFilters } from "@/records/RecordFilters";
import { RecordList } from "@/records/RecordList";
import { RecordRow } from "@/records/RecordRow";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";

import { useMoments, useTopics } from "./choices";
import { RuleBadges } from "./RuleBadges";

export default function RulesPage() {
  const [url, setUrl] = useUrlState();
  const { args, filtered } = useRecordFilters();
  const topic_id = Number(url.topic_id) || undefined;
  const moment = url.moment as Schemas["ListedMoment"]["name"] | undefined;
  const rules = useApi("GET /api/rules", { ...args, topic_id, moment }, { keepPrevious: true });
  const due = useApi("GET /api/rules", { check_due: true, limit: 1 }).data?.total;
  const filter = (name: string, label: string) => ({
    size: "xs",
    w: 160,
    clearable: true,
    clearButtonProps: { "aria-label": "Clear" },
    "aria-label": label,
    placeholder: `Any ${label.toLowerCase()}`,
    value: url[name] ?? null,
    onChange: (value: string | null) => setUrl({ [name]: value }),
  });
  const toolbar = (
    <>
      <RecordFilters>
        <Select data={useTopics()} {...filter("topic_id", "Topic")} />
        <Select data={useMoments()} {...filter("moment", "Moment")} />
      </RecordFilters>
      <Button variant="default" component={Link} to="/rulebooks">
        Rulebooks
      </Button>
      <Button variant="default" component={Link} to="/sweep">
        Checks due{due ? ` (${due})` : ""}
      </Button>
    </>
  );
  const none = (
    <Empty icon={ScaleIcon} title="No rules yet">
      Tell Claude how something should always be done, or write a rule here. It comes back when it is due.
    </Empty>
  );
  const create = <NewButton kind="rule" values={{ project_id: args.project_id, topic_id }} />;
  return (
    <Page title="Rules" width="full" actions={create} toolbar={toolbar}>
      <RecordList
        query={rules}
        empty={filtered || topic_id || moment ? <NoMatches /> : none}
        row={(rule) => <RecordRow record={rule} detail={rule.when_to_apply} trailing={<RuleBadges rule={rule} />} />}
      />
    </Page>
  );
}
