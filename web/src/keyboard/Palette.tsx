import { Modal } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useNavigate } from "@tanstack/react-router";
import { ArrowRightIcon, SearchIcon } from "lucide-react";
import { Fragment, useState, type KeyboardEvent } from "react";

import { useApi } from "@/api/queries";
import { kindNamed, recordPath } from "@/app/registry";

import { useActiveActions, type ActiveAction } from "./actions";
import { Keys } from "./Keys";
import classes from "./Palette.module.css";

type Choice = Omit<ActiveAction, "group"> & { group: string };

const GROUPS = ["This page", "Create", "Go to", "General"];

function useChoices(text: string): Choice[] {
  const navigate = useNavigate();
  const [q] = useDebouncedValue(text, 100);
  const records = useApi("GET /api/records", { q, limit: 8 }, { enabled: q !== "" });
  const words = text.toLowerCase().split(/\s+/);
  const actions = useActiveActions()
    .filter((action) => !action.notInPalette)
    .filter(({ group, label }) => words.every((word) => `${group} ${label}`.toLowerCase().includes(word)))
    .sort((a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group));
  if (!text) return actions;
  const found = ((q === text && records.data?.items) || []).map((record) => ({
    id: `record-${record.id}`,
    label: record.title,
    icon: kindNamed(record.kind).icon,
    run: () => void navigate({ to: recordPath(record) }),
  }));
  const searchAll = {
    id: "search-all",
    label: `Search everything for “${text}”`,
    icon: SearchIcon,
    run: () => void navigate({ to: "/knowledge", search: { q: text } }),
  };
  return [...actions, ...[...found, searchAll].map((choice) => ({ ...choice, group: "Records" }))];
}

export function Palette({ onClose }: { onClose: () => void }) {
  const [text, setText] = useState("");
  const [wanted, setWanted] = useState(0);
  const choices = useChoices(text.trim());
  const selected = Math.min(wanted, choices.length - 1);
  const choose = (choice?: Choice) => {
    onClose();
    choice?.run();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setWanted((selected + step + choices.length) % choices.length);
    else if (event.key === "Enter" && !event.nativeEvent.isComposing) choose(choices[selected]);
    else return;
    event.preventDefault();
  };
  return (
    <Modal
      opened
      onClose={onClose}
      withCloseButton={false}
      padding={0}
      size={600}
      yOffset="14dvh"
      attributes={{ content: { "aria-label": "Command palette" } }}
    >
      <input
        className={classes.input}
        role="combobox"
        aria-label="Command or record"
        aria-expanded
        aria-controls="palette"
        aria-activedescendant={`palette-${selected}`}
        placeholder="Type a command, or find a record…"
        maxLength={1000}
        autoFocus
        value={text}
        onChange={(event) => {
          setText(event.target.value);
          setWanted(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div id="palette" role="listbox" aria-label="Commands and records" className={classes.list}>
        {choices.map(({ icon: Icon = ArrowRightIcon, ...choice }, index) => (
          <Fragment key={choice.id}>
            {choice.group !== choices[index - 1]?.group && (
              <div className={classes.group} aria-hidden>
                {choice.group}
              </div>
            )}
            <div
              id={`palette-${index}`}
              role="option"
              aria-selected={index === selected}
              ref={(option) => void (index === selected && option?.scrollIntoView({ block: "nearest" }))}
              className={classes.option}
              onMouseMove={() => setWanted(index)}
              onClick={() => choose(choice)}
            >
              <Icon />
              <span className={classes.label}>{choice.label}</span>
              {choice.keys && <Keys keys={choice.keys} />}
            </div>
          </Fragment>
        ))}
      </div>
    </Modal>
  );
}
