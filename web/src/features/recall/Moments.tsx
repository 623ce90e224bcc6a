import { Accordion, Anchor, Button, Group, SimpleGrid } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { useState } from "react";

import type { Schemas } from "@/api/client";
import { useApi, useWrite } from "@/api/queries";
import { Property } from "@/ui/Property";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";

import { Literals } from "../rules/Cues";
import { LinesInput } from "../rules/LinesInput";

export default function Moments() {
  return (
    <Section title="Moments" description="Points in the work on which rules can be mounted, and what leads to each.">
      <Loaded query={useApi("GET /api/moments")}>
        {({ items }) => (
          <Accordion variant="contained" order={3}>
            {items.map((moment) => (
              <Accordion.Item key={moment.name} value={moment.name}>
                <Accordion.Control fz="sm">{moment.title}</Accordion.Control>
                <Accordion.Panel>
                  <Triggers moment={moment} leadIns={items.filter(({ name }) => moment.lead_ins.includes(name))} />
                </Accordion.Panel>
              </Accordion.Item>
            ))}
          </Accordion>
        )}
      </Loaded>
    </Section>
  );
}

function Triggers({ moment, leadIns }: { moment: Schemas["ListedMoment"]; leadIns: Schemas["ListedMoment"][] }) {
  const [commands, setCommands] = useState(moment.own_commands);
  const [tools, setTools] = useState(moment.own_tools);
  const save = useWrite("PATCH /api/moments/{moment}", { done: "Moment saved." });
  return (
    <>
      <Literals label="Commands" texts={moment.commands} />
      <Literals label="Tools" texts={moment.tools} />
      <Property label="Also">{moment.also}</Property>
      {leadIns.length > 0 && <Property label="Lead-ins">{leadIns.map(({ title }) => title).join(", ")}</Property>}
      <SimpleGrid cols={{ base: 1, sm: 2 }} my="xs">
        <LinesInput code label="Your commands" placeholder="One to a line" value={commands} onChange={setCommands} />
        <LinesInput code label="Your tools" placeholder="mcp__server__tool" value={tools} onChange={setTools} />
      </SimpleGrid>
      <Group justify="space-between">
        <Button loading={save.isPending} onClick={() => save.mutate({ moment: moment.name, commands, tools })}>
          Save the moment
        </Button>
        <Anchor size="sm" renderRoot={(props) => <Link to="/rules" search={{ moment: moment.name }} {...props} />}>
          Its rules
        </Anchor>
      </Group>
    </>
  );
}
