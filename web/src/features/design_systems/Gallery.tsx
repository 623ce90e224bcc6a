import { ActionIcon, Alert, Box, Button, Group, Stack, Text, TextInput, Title } from "@mantine/core";
import { PencilIcon, SearchIcon } from "lucide-react";
import { useState } from "react";

import { Empty, Loaded } from "@/ui/states";

import { describeContrast } from "./contrast";
import classes from "./Gallery.module.css";
import { Specimen } from "./Specimen";
import { CATEGORIES, likelyFor, pageColour, useValues, valueIn, type Token } from "./values";

interface Props {
  /** Of a design system or a project. */
  id: number;
  onEdit?: (token: Token) => void;
}

const AT_FIRST = 24;

/** The resolved tokens, by category. */
export function Gallery(props: Props) {
  const [words, setWords] = useState("");
  const matches = ({ name, variable, purpose }: Token) =>
    `${name} ${variable} ${purpose}`.toLowerCase().includes(words.trim().toLowerCase());
  return (
    <Loaded query={useValues(props.id)}>
      {({ items, problems }) => (
        <Stack>
          {problems.length > 0 && (
            <Alert color="red" title="Some tokens have no value">
              {problems.slice(0, 10).join("; ")}
            </Alert>
          )}
          {items.length === 0 && (
            <Empty title="No tokens yet">Add them one by one, or import a token file or a stylesheet.</Empty>
          )}
          {items.length > AT_FIRST && (
            <TextInput
              aria-label="Find a token"
              placeholder="Find a token"
              leftSection={<SearchIcon size={14} />}
              value={words}
              onChange={(event) => setWords(event.currentTarget.value)}
            />
          )}
          {Object.entries(CATEGORIES).map(([category, title]) => (
            <Category
              key={category}
              {...props}
              title={title}
              tokens={items.filter((token) => token.category === category && matches(token))}
              background={likelyFor("background", items)}
            />
          ))}
        </Stack>
      )}
    </Loaded>
  );
}

function Category({ title, tokens, ...props }: Props & { title: string; tokens: Token[]; background?: Token }) {
  const [shown, setShown] = useState(AT_FIRST);
  if (tokens.length === 0) return null;
  return (
    <div>
      <Title order={3} fz="sm" mb={6}>
        {title}
        {tokens[0]?.category === "color" && (
          <Text span size="xs" c="dimmed" ml="xs">
            Light and dark, with the contrast against {props.background?.name ?? "white and near black"}
          </Text>
        )}
      </Title>
      <ul className={classes.cards}>
        {tokens.slice(0, shown).map((token) => (
          <Card key={token.variable} token={token} {...props} />
        ))}
      </ul>
      {tokens.length > shown && (
        <Button variant="subtle" mt="xs" onClick={() => setShown(shown * 4)}>
          Show more of {tokens.length.toLocaleString()}
        </Button>
      )}
    </div>
  );
}

function Card({ id, token, background, onEdit }: Props & { token: Token; background?: Token }) {
  const ratios = () =>
    (["light", "dark"] as const).map((mode) => describeContrast(valueIn(token, mode), pageColour(background, mode)));
  const notes = [
    token.written && `Written as ${token.written}`,
    token.type === "color" && token !== background && ratios().join(" · "),
    token.purpose,
    token.source_id !== id && (token.source ? `From ${token.source}` : "Inherited"),
  ];
  return (
    <li className={classes.card}>
      <Specimen token={token} background={background} />
      <Box px={10} py={8}>
        <Group justify="space-between" wrap="nowrap" gap={4}>
          <Text size="sm" fw={550} title={`var(${token.variable})`}>
            {token.name}
          </Text>
          {onEdit && (
            <ActionIcon aria-label={`Edit ${token.name}`} onClick={() => onEdit(token)}>
              <PencilIcon />
            </ActionIcon>
          )}
        </Group>
        <Text size="xs" ff="monospace" lineClamp={3}>
          {[token.value, token.dark].filter(Boolean).join(" · ")}
        </Text>
        {notes.filter(Boolean).map((note, index) => (
          <Text key={index} size="xs" c="dimmed" lineClamp={3}>
            {note}
          </Text>
        ))}
      </Box>
    </li>
  );
}
