import { Box, Group, Stack, Text } from "@mantine/core";
import { Fragment } from "react";

import type { Schemas } from "@/api/client";
import { useApi } from "@/api/queries";
import { RecordRow, Rows } from "@/records/RecordRow";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";
import { Time } from "@/ui/Time";

import classes from "./Telemetry.module.css";

const DAYS = 30;
const DAY = 86_400_000;

const percent = (part: number, whole: number) => `${(100 * part) / (whole || 1)}%`;

export function Telemetry() {
  return (
    <Loaded query={useApi("GET /api/recall/telemetry", { days: DAYS })}>
      {({ sessions, characters, days, arms, noisy, never_fired }) => (
        <Stack gap="xl">
          <Section
            title="Shown and opened"
            description={`${characters.toLocaleString()} characters went to ${sessions} sessions in ${DAYS} days. The darker part was then opened.`}
          >
            <ByDay days={days} />
          </Section>
          <Section title="By arm" description="A short rule is read in its menu, so it seldom needs opening.">
            <ByArm arms={arms} />
          </Section>
          <Section title="Noisy rules" description="Matched in many sessions, and hardly ever opened.">
            <NamedRules rules={noisy} detail={(rule) => `Shown ${rule.shown} times in ${rule.sessions} sessions`} />
          </Section>
          <Section title="Rules that never fired" description={`Not sent in ${DAYS} days. They may need better cues.`}>
            <NamedRules
              rules={never_fired}
              detail={(rule) => (
                <>
                  Written <Time at={rule.created_at} />
                </>
              )}
            />
          </Section>
        </Stack>
      )}
    </Loaded>
  );
}

function ByDay({ days }: { days: Schemas["DayCounts"][] }) {
  const most = Math.max(...days.map(({ shown }) => shown), 0);
  const today = new Date().getTime();
  const all = Array.from({ length: DAYS }, (_, index) => {
    const day = new Date(today - (DAYS - 1 - index) * DAY).toISOString().slice(0, 10);
    return days.find((counts) => counts.day === day) ?? { day, shown: 0, opened: 0 };
  });
  return (
    <>
      <div className={classes.days} role="img" aria-label={`Shown by day, ${most} at most`}>
        {all.map(({ day, shown, opened }) => (
          <Box
            key={day}
            className={classes.shown}
            h={percent(shown, most)}
            title={`${day}: ${shown} shown, ${opened} opened`}
          >
            <Box className={classes.opened} h={percent(opened, shown)} />
          </Box>
        ))}
      </div>
      <Group justify="space-between" fz="xs" c="dimmed" mt={4}>
        <span>{all[0]?.day}</span>
        <span>At most {most} a day</span>
        <span>Today</span>
      </Group>
    </>
  );
}

function ByArm({ arms }: { arms: Schemas["ArmCounts"][] }) {
  if (arms.length === 0) return <Text size="sm">Nothing has been sent yet.</Text>;
  const most = Math.max(...arms.map(({ shown }) => shown));
  return (
    <div className={classes.arms}>
      {arms.map(({ arm, shown, opened }) => (
        <Fragment key={arm}>
          <span>{arm}</span>
          <Box className={classes.shown} h={12} w={percent(shown, most)}>
            <Box className={classes.opened} w={percent(opened, shown)} />
          </Box>
          <Text span inherit c="dimmed">
            {shown} shown, {opened} opened
          </Text>
        </Fragment>
      ))}
    </div>
  );
}

function NamedRules<Rule extends Schemas["NamedRule"]>(props: {
  rules: Rule[];
  detail: (rule: Rule) => React.ReactNode;
}) {
  if (props.rules.length === 0) return <Text size="sm">None.</Text>;
  return (
    <Rows framed>
      {props.rules.map((rule) => (
        <RecordRow key={rule.id} record={rule} detail={props.detail(rule)} />
      ))}
    </Rows>
  );
}
