import { MultiSelect, Stack, Switch, Textarea, TextInput } from "@mantine/core";

import type { Schemas } from "@/api/client";
import type { Kind, RecordFormState } from "@/app/feature";
import { ListField } from "@/ui/ListField";
import { Section } from "@/ui/Section";

import { useMoments } from "./choices";
import { LinesInput } from "./LinesInput";

type Form = RecordFormState<Schemas["Rule"] & Pick<Schemas["Lesson"], "errors">>;

export default function CueFields({ kind, form }: { kind: Kind; form: Form }) {
  const lines = (name: "examples" | "counter_examples" | "commands" | "errors") => ({
    value: form.values[name],
    onChange: (value: string[]) => form.setFieldValue(name, value),
  });
  return (
    <Section title="When it arrives" description="Claude is shown it only at these cues, so give every sort that fits.">
      <Stack gap="sm">
        <Textarea label="When it applies" autosize {...form.getInputProps("when_to_apply")} />
        <MultiSelect
          label="Moments"
          description="It is sent whenever one of these points in the work is reached."
          data={useMoments()}
          {...form.getInputProps("moments")}
        />
        {kind.name === "lesson" && (
          <LinesInput
            code
            label="Errors"
            description="Literal parts of a message, one to a line."
            {...lines("errors")}
          />
        )}
        <LinesInput
          code
          label="Commands"
          description="A program and its telling words, one to a line. * is a wildcard."
          placeholder="git push --force"
          {...lines("commands")}
        />
        {kind.name === "rule" && (
          <Switch
            label="Hold the first matching command"
            description="It is not run until Claude has read this rule and tries again."
            {...form.getInputProps("hold", { type: "checkbox" })}
          />
        )}
        <WriteCues form={form} />
        <LinesInput
          label="Examples"
          description="Six to ten things that you might type just before it matters, one to a line."
          {...lines("examples")}
        />
        <LinesInput
          label="Counter-examples"
          description="Two or three that sound alike, but where it does not apply."
          {...lines("counter_examples")}
        />
      </Stack>
    </Section>
  );
}

function WriteCues({ form }: { form: Form }) {
  return (
    <ListField
      label="File writes"
      description="A gitignore-style path, strings in the new text (any of them), or both."
      noun="write"
      onAdd={() => form.insertListItem("writes", { path: null, contains: [] })}
      onRemove={(index) => form.removeListItem("writes", index)}
      rows={form.values.writes.map(({ path, contains = [] }, index) => (
        <>
          <TextInput
            flex={1}
            aria-label="Path"
            placeholder="migrations/*.py"
            value={path ?? ""}
            onChange={({ target }) => form.setFieldValue(`writes.${index}.path`, target.value || null)}
          />
          <LinesInput
            code
            flex={1}
            minRows={1}
            aria-label="Contains"
            placeholder="Any text"
            value={contains}
            onChange={(value) => form.setFieldValue(`writes.${index}.contains`, value)}
          />
        </>
      ))}
    />
  );
}
