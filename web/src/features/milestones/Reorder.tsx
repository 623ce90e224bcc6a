import { ActionIcon } from "@mantine/core";
import { ArrowDownIcon, ArrowUpIcon } from "lucide-react";

interface Props<Item> {
  items: Item[];
  item: Item;
  onReorder: (items: Item[]) => void;
}

/** Buttons that move one item of a list up or down. */
export function Reorder<Item extends { title: string }>({ items, item, onReorder }: Props<Item>) {
  const index = items.indexOf(item);
  const moveTo = (place: number) => onReorder(items.toSpliced(index, 1).toSpliced(place, 0, item));
  return (
    <ActionIcon.Group>
      <ActionIcon
        aria-label={`Move ${item.title} up`}
        disabled={index === 0}
        bg="none"
        onClick={() => moveTo(index - 1)}
      >
        <ArrowUpIcon />
      </ActionIcon>
      <ActionIcon
        aria-label={`Move ${item.title} down`}
        disabled={index === items.length - 1}
        bg="none"
        onClick={() => moveTo(index + 1)}
      >
        <ArrowDownIcon />
      </ActionIcon>
    </ActionIcon.Group>
  );
}
