import { useTimeZone } from "@/ui/Time";

/** Today in the user's time zone, as the API writes a date. */
export function useToday() {
  return new Date().toLocaleDateString("sv", { timeZone: useTimeZone() });
}

export function daysAfter(day: string, days: number) {
  const date = new Date(day);
  date.setUTCDate(date.getUTCDate() + days);
  return date.toISOString().slice(0, 10);
}

export function showDay(day: string, today: string) {
  const year = day.slice(0, 4) === today.slice(0, 4) ? undefined : "numeric";
  return new Date(day).toLocaleDateString(undefined, { timeZone: "UTC", year, month: "short", day: "numeric" });
}
