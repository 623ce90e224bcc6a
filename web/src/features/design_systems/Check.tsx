import { Button, Stack, Textarea } from "@mantine/core";
import { useState } from "react";

import { useWrite } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";

import { Findings } from "./Findings";

export default function Check({ record: { id } }: { record: AnyRecord }) {
  const [code, setCode] = useState("");
  const { data, mutate, isPending } = useWrite("POST /api/design-systems/{id}/check");
  return (
    <Stack>
      <Textarea
        label="CSS, JSX or HTML"
        description="The check finds colours and sizes that should be tokens, and tokens that do not exist."
        autosize
        minRows={8}
        maxRows={20}
        spellCheck={false}
        styles={{ input: { fontFamily: "var(--mantine-font-family-monospace)" } }}
        value={code}
        onChange={(event) => setCode(event.currentTarget.value)}
      />
      <Button mr="auto" loading={isPending} onClick={() => mutate({ id, code })}>
        Check
      </Button>
      <div role="status">
        {data &&
          (data.total ? <Findings findings={data.items} total={data.total} /> : "It keeps to the design system.")}
      </div>
    </Stack>
  );
}
