import { Button, NumberInput, SegmentedControl, Select, Stack, useMantineColorScheme } from "@mantine/core";
import { useForm } from "@mantine/form";

import type { Reply } from "@/api/client";
import { useApi, useWrite } from "@/api/queries";
import { Slot } from "@/app/Slot";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";

export default function GeneralSettings() {
  const { colorScheme, setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  return (
    <>
      <Section title="Time and trash">
        <Loaded query={useApi("GET /api/settings/general")}>{(settings) => <Form settings={settings} />}</Loaded>
      </Section>
      <Section title="Theme" description="For this browser.">
        <SegmentedControl
          aria-label="Theme"
          data={[
            { value: "auto", label: "System" },
            { value: "light", label: "Light" },
            { value: "dark", label: "Dark" },
          ]}
          value={colorScheme}
          onChange={(scheme) => setColorScheme(scheme as typeof colorScheme)}
        />
      </Section>
      <Slot name="general-settings" />
    </>
  );
}

function Form({ settings: { time_zone, trash_days } }: { settings: Reply<"GET /api/settings/general"> }) {
  const form = useForm({ initialValues: { time_zone, trash_days } });
  const save = useWrite("PATCH /api/settings/general", { done: "Settings saved." });
  return (
    <form onSubmit={form.onSubmit((values) => save.mutate(values))}>
      <Stack maw={380}>
        <Select
          label="Time zone"
          description="Times are shown in it, and days begin in it."
          searchable
          allowDeselect={false}
          data={[...new Set(["UTC", time_zone, ...Intl.supportedValuesOf("timeZone")])]}
          {...form.getInputProps("time_zone")}
        />
        <NumberInput
          label="Days in the trash"
          description="After that, a deleted record is removed for good."
          min={1}
          max={3650}
          allowDecimal={false}
          {...form.getInputProps("trash_days")}
        />
        <Button type="submit" w="fit-content" loading={save.isPending}>
          Save
        </Button>
      </Stack>
    </form>
  );
}
