import { Button, Select, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { Link } from "@tanstack/react-router";
import { CodeIcon, MapPinOffIcon } from "lucide-react";
import { useEffect, useRef } from "react";

import { useApi } from "@/api/queries";
import { useUrlState } from "@/app/url";
import { NewButton } from "@/records/NewButton";
import { NoMatches, RecordFilters, useRecordFilters } from "@/records/RecordFilters";
import { RecordList } from "@/records/RecordList";
import { RecordRow } from "@/records/RecordRow";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";

import { DRIFT_OPTIONS, DriftBadge, type Drift } from "./drift";
import { describePlace } from "./place";

export default function SnippetsPage() {
  const [{ repo = "", path = "", symbol = "", ...url }, setUrl] = useUrlState();
  const { args, filtered } = useRecordFilters();
  const drift = url.drift as Drift | undefined;
  const snippets = useApi("GET /api/snippets", { ...args, repo, path, symbol, drift }, { keepPrevious: true });
  const place = describePlace({ repo, path, symbol });
  const filters = (
    <RecordFilters>
      <PlaceField name="repo" label="Repository" width={104} />
      <PlaceField name="path" label="File or folder" width={140} />
      <PlaceField name="symbol" label="Symbol" width={96} />
      <Select
        size="xs"
        w={116}
        aria-label="Source"
        placeholder="Any state"
        clearable
        data={DRIFT_OPTIONS}
        value={drift ?? null}
        onChange={(drift) => setUrl({ drift })}
      />
    </RecordFilters>
  );
  const actions = (
    <>
      <Button variant="default" renderRoot={(props) => <Link to="/snippets/duplicates" {...props} />}>
        Duplicates
      </Button>
      <NewButton kind="snippet" />
    </>
  );
  const none = place ? (
    <Empty icon={MapPinOffIcon} title="Nothing is recorded there">
      No snippet has the location {place}.
    </Empty>
  ) : (
    <Empty icon={CodeIcon} title="No snippets yet">
      A snippet is code worth reusing. Claude hears of it when it writes nearby, or writes something like it.
    </Empty>
  );
  return (
    <Page title="Snippets" width="full" actions={actions} toolbar={filters}>
      <RecordList
        query={snippets}
        empty={filtered || drift ? <NoMatches /> : none}
        row={(snippet) => (
          <RecordRow
            record={snippet}
            detail={snippet.locations.map(describePlace).join(" · ") || snippet.when_to_use}
            trailing={snippet.drift && <DriftBadge drift={snippet.drift} />}
          />
        )}
      />
    </Page>
  );
}

function PlaceField({ name, label, width }: { name: string; label: string; width: number }) {
  const [{ [name]: value = "" }, setUrl] = useUrlState();
  const input = useRef<HTMLInputElement>(null);
  const filter = useDebouncedCallback((text: string) => setUrl({ [name]: text }), 150);
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = value;
  }, [value]);
  return (
    <TextInput
      ref={input}
      size="xs"
      w={width}
      maxLength={500}
      aria-label={label}
      placeholder={label}
      defaultValue={value}
      onChange={(event) => filter(event.target.value)}
    />
  );
}
