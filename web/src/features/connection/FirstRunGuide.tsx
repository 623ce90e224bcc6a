import { Button, CloseButton, Paper, SimpleGrid } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { Link } from "@tanstack/react-router";

import { useMe } from "@/app/session";
import { Section } from "@/ui/Section";

import { useProgress } from "./progress";
import { Step } from "./Step";

export default function FirstRunGuide() {
  const progress = useProgress();
  const [hidden, setHidden] = useLocalStorage({ key: `scribe-guide-hidden:${useMe().id}`, defaultValue: false });
  if (!progress || progress.toolAt || hidden) return null;
  return (
    <Paper radius="lg" p="lg" bg="var(--app-backdrop)" bd="1px solid var(--app-line)">
      <Section
        title="Connect Claude Code"
        description="Claude then files what it learns here, and gets it back when it is needed."
        actions={<CloseButton aria-label="Hide this guide" onClick={() => setHidden(true)} />}
      >
        <SimpleGrid cols={{ base: 1, md: 3 }} my="lg">
          <Step title="Create a key" done={progress.hasKey}>
            One for each machine.
          </Step>
          <Step title="Install the plugin" done={progress.hookAt !== undefined}>
            Paste one line, and start a session.
          </Step>
          <Step title="Try it" done={false}>
            Ask Claude to remember something.
          </Step>
        </SimpleGrid>
        <Button component={Link} to="/settings/mcp">
          Open MCP Access
        </Button>
      </Section>
    </Paper>
  );
}
