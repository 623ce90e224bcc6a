import { Select, SimpleGrid, Stack, Text } from "@mantine/core";
import { useState } from "react";

import type { AnyRecord } from "@/app/feature";
import { Loaded } from "@/ui/states";

import { contrast, describeContrast } from "./contrast";
import { likelyFor, pageColour, useValues, valueIn, type Mode, type Role, type Token } from "./values";

const LABELS: Record<Role, string> = { background: "Background", text: "Text", accent: "Accent" };

export default function Preview({ record }: { record: AnyRecord }) {
  return <Loaded query={useValues(record.id)}>{({ items }) => <Samples tokens={items} />}</Loaded>;
}

function Samples({ tokens }: { tokens: Token[] }) {
  const [chosen, setChosen] = useState<Partial<Record<Role, string | null>>>({});
  const colours = tokens.filter(({ type }) => type === "color");
  const playing = (role: Role) => colours.find(({ name }) => name === chosen[role]) ?? likelyFor(role, colours);
  return (
    <Stack>
      <SimpleGrid cols={{ base: 1, sm: 3 }}>
        {(Object.keys(LABELS) as Role[]).map((role) => (
          <Select
            key={role}
            label={LABELS[role]}
            placeholder="Choose a colour"
            searchable
            limit={100}
            data={colours.map(({ name }) => name)}
            value={playing(role)?.name ?? null}
            onChange={(name) => setChosen({ ...chosen, [role]: name })}
          />
        ))}
      </SimpleGrid>
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <Sample mode="light" tokens={tokens} playing={playing} />
        <Sample mode="dark" tokens={tokens} playing={playing} />
      </SimpleGrid>
    </Stack>
  );
}

function Sample({
  mode,
  tokens,
  playing,
}: {
  mode: Mode;
  tokens: Token[];
  playing: (role: Role) => Token | undefined;
}) {
  const of = (token?: Token) => token && valueIn(token, mode);
  /** The one that is named as the usual, or else the first. */
  const usual = (category: string, type: string) => {
    const fitting = tokens.filter((token) => token.category === category && token.type === type);
    return of(fitting.find(({ name }) => /\b(md|medium|body|base|default|card|sans)\b/i.test(name)) ?? fitting[0]);
  };
  const background = pageColour(playing("background"), mode);
  const legibleOn = (colour: string) => (contrast("white", colour) > contrast("black", colour) ? "white" : "black");
  const color = of(playing("text")) ?? legibleOn(background);
  const accent = of(playing("accent")) ?? color;
  const gap = `clamp(4px, ${usual("space", "dimension") ?? "16px"}, 32px)`;
  const borderRadius = usual("radius", "dimension");
  const type = { fontFamily: usual("type", "fontFamily"), fontSize: usual("type", "dimension") };
  return (
    <section aria-label={`Preview in ${mode} mode`}>
      <div style={{ background, color, ...type, padding: 24, borderRadius: 8, border: "1px solid var(--app-line)" }}>
        <div
          style={{
            display: "grid",
            gap,
            padding: gap,
            borderRadius,
            boxShadow: usual("shadow", "shadow"),
            border: "1px solid #8884",
          }}
        >
          <strong style={{ fontSize: "1.4em" }}>Your order is on its way</strong>
          <span>
            It should arrive on Thursday. <u style={{ color: accent }}>Follow the parcel</u>
          </span>
          <span
            style={{
              justifySelf: "start",
              padding: "0.5em 1em",
              borderRadius,
              background: accent,
              color: legibleOn(accent),
            }}
          >
            View the order
          </span>
        </div>
      </div>
      <Text size="xs" c="dimmed" mt={6}>
        Contrast in {mode} mode: text {describeContrast(color, background)}, accent{" "}
        {describeContrast(accent, background)}
      </Text>
    </section>
  );
}
