import { Stack, Text } from "@mantine/core";
import { structuredPatch } from "diff";
import { useMemo } from "react";

import classes from "./Changes.module.css";

type Fields = Record<string, unknown>;

function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map(asText).join("\n");
  return typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "");
}

/** The fields that differ between two states of a record, line by line. */
export function Changes({ before, after }: { before: Fields; after: Fields }) {
  const changed = Object.keys({ ...before, ...after }).filter((name) => asText(before[name]) !== asText(after[name]));
  if (changed.length === 0) {
    return (
      <Text size="sm" c="dimmed">
        No difference in the content.
      </Text>
    );
  }
  return (
    <Stack gap="sm">
      {changed.map((name) => (
        <div key={name} className={classes.field}>
          <div className={classes.name}>{name.replace(/_id$/, "").replaceAll("_", " ")}</div>
          <Lines before={asText(before[name])} after={asText(after[name])} />
        </div>
      ))}
    </Stack>
  );
}

function changedRuns(before: string, after: string): string[][] {
  const [old, current] = [before && `${before}\n`, after && `${after}\n`];
  const patch = structuredPatch("", "", old, current, "", "", { timeout: 1000 });
  const marked = (sign: string, text: string) => text.split("\n").map((line) => sign + line);
  return patch?.hunks.map((hunk) => hunk.lines) ?? [marked("-", before), marked("+", after)];
}

function Lines({ before, after }: { before: string; after: string }) {
  return useMemo(() => changedRuns(before, after), [before, after]).map((lines, run) => (
    <div key={run} className={classes.run}>
      {lines.map((line, index) => {
        const Line = line.startsWith("+") ? "ins" : line.startsWith("-") ? "del" : "span";
        return <Line key={index}>{line.slice(1) || " "}</Line>;
      })}
    </div>
  ));
}
