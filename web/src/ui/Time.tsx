import { useForceUpdate, useInterval } from "@mantine/hooks";

import { useApi } from "@/api/queries";

const RELATIVE = new Intl.RelativeTimeFormat("en", { style: "narrow" });
const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** The time zone of Settings → General. */
export function useTimeZone() {
  return useApi("GET /api/settings/general", {}, { staleTime: Infinity }).data?.time_zone ?? "UTC";
}

function relative(date: Date, timeZone: string) {
  const ahead = date.getTime() - Date.now();
  const distance = Math.abs(ahead);
  if (distance < MINUTE) return "just now";
  if (distance < HOUR) return RELATIVE.format(Math.trunc(ahead / MINUTE), "minute");
  if (distance < DAY) return RELATIVE.format(Math.trunc(ahead / HOUR), "hour");
  if (distance < 14 * DAY) return RELATIVE.format(Math.trunc(ahead / DAY), "day");
  const year = distance > 300 * DAY ? "numeric" : undefined;
  return date.toLocaleDateString(undefined, { timeZone, year, month: "short", day: "numeric" });
}

/** "3h ago", with the full time on hover; or the full time. */
export function Time({ at, full }: { at: string; full?: boolean }) {
  const timeZone = useTimeZone();
  useInterval(useForceUpdate(), MINUTE, { autoInvoke: true });
  const date = new Date(at);
  const exact = date.toLocaleString(undefined, { timeZone, dateStyle: "medium", timeStyle: "short" });
  return (
    <time dateTime={at} title={`${exact} (${timeZone})`} style={{ whiteSpace: "nowrap" }}>
      {full ? exact : relative(date, timeZone)}
    </time>
  );
}
