import { Code, Text } from "@mantine/core";

import type { Schemas } from "@/api/client";

export function Findings({ findings, total }: { findings: Schemas["Stray"][]; total: number }) {
  return (
    <>
      {findings.map(({ line, kind, found, nearest, nearest_value }, index) => (
        <Text key={index} size="sm" my={2}>
          Line {line}: <Code>{found}</Code> {kind === "unknown_token" ? "is not a token." : "is a literal."}{" "}
          {nearest && (
            <>
              Nearest: <Code>{nearest}</Code> {nearest_value}
            </>
          )}
        </Text>
      ))}
      {total > findings.length && (
        <Text size="sm" c="dimmed">
          And {(total - findings.length).toLocaleString()} more.
        </Text>
      )}
    </>
  );
}
