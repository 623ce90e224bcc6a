import { Anchor, Group, Modal, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Link } from "@tanstack/react-router";

import type { Schemas } from "@/api/client";
import { useApi } from "@/api/queries";
import { CodeBlock } from "@/features/snippets/CodeBlock";
import { Loaded } from "@/ui/states";

import { StatusBadge } from "./status";

const extensionOf = (path: string) => path.slice(path.lastIndexOf(".") + 1);

/** It opens the shape's code. */
export function ShapeName({ shape: { id, symbol, path, line } }: { shape: Schemas["ShapePlace"] }) {
  const [opened, { open, close }] = useDisclosure();
  const code = useApi("GET /api/shapes/{id}", { id }, { enabled: opened });
  return (
    <div style={{ overflowWrap: "anywhere" }}>
      <Anchor component="button" size="sm" ff="monospace" ta="left" c="inherit" data-row onClick={open}>
        {symbol}
      </Anchor>
      <Text size="xs" c="dimmed">
        {path}:{line}
      </Text>
      {opened && (
        <Modal opened onClose={close} size="xl" title={`${path}:${line}`}>
          <Loaded query={code}>{({ code }) => <CodeBlock language={extensionOf(path)}>{code}</CodeBlock>}</Loaded>
        </Modal>
      )}
    </div>
  );
}

export function Accounting({ shape }: { shape: Schemas["ShapeSummary"] }) {
  const snippet = shape.snippet ?? shape.proposal;
  return (
    <>
      <Group gap={6} fz="sm">
        <StatusBadge shape={shape} />
        {snippet && (
          <Anchor inherit renderRoot={(props) => <Link to={`/snippets/${snippet.id}`} {...props} />}>
            {snippet.title}
          </Anchor>
        )}
      </Group>
      <Text size="xs" c="dimmed">
        {shape.proposal ? `Proposed, since ${shape.proposal.reason}` : shape.reason}
      </Text>
    </>
  );
}
