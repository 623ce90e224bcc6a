import { ActionIcon, Button, Group, Input } from "@mantine/core";
import { PlusIcon, XIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  label: string;
  description: string;
  /** What one row is, for the buttons. */
  noun: string;
  /** The inputs of each row. */
  rows: ReactNode[];
  onAdd: () => void;
  onRemove: (index: number) => void;
}

export function ListField({ label, description, noun, rows, onAdd, onRemove }: Props) {
  return (
    <Input.Wrapper label={label} labelElement="div" description={description}>
      {rows.map((row, index) => (
        <Group key={index} gap="xs" mt={6} wrap="nowrap">
          {row}
          <ActionIcon aria-label={`Remove the ${noun}`} onClick={() => onRemove(index)}>
            <XIcon />
          </ActionIcon>
        </Group>
      ))}
      <Button variant="default" mt={6} leftSection={<PlusIcon size={14} />} onClick={onAdd}>
        Add a {noun}
      </Button>
    </Input.Wrapper>
  );
}
