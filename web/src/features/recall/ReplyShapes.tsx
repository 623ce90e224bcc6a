import { Button, Stack, Textarea } from "@mantine/core";
import { useForm } from "@mantine/form";

import type { Schemas } from "@/api/client";
import { useApi, useWrite } from "@/api/queries";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";

const LABELS = { report: "A report on finished work", plan: "A plan for review", question: "A question" };

export default function ReplyShapes() {
  return (
    <Section title="Reply shapes" description="How Claude lays out three kinds of reply. An empty one is not sent.">
      <Loaded query={useApi("GET /api/settings/reply-shapes")}>{(shapes) => <Form shapes={shapes} />}</Loaded>
    </Section>
  );
}

function Form({ shapes: { report, plan, question } }: { shapes: Schemas["SavedShapes"] }) {
  const form = useForm({ initialValues: { report, plan, question } });
  const save = useWrite("PATCH /api/settings/reply-shapes", { done: "Reply shapes saved." });
  return (
    <form onSubmit={form.onSubmit((values) => save.mutate(values))}>
      <Stack gap="sm">
        {Object.entries(LABELS).map(([name, label]) => (
          <Textarea key={name} label={label} autosize maxLength={600} {...form.getInputProps(name)} />
        ))}
        <Button type="submit" w="fit-content" loading={save.isPending}>
          Save the shapes
        </Button>
      </Stack>
    </form>
  );
}
