import { Textarea, type TextareaProps } from "@mantine/core";
import { useState } from "react";

type Props = Omit<TextareaProps, "value" | "onChange"> & {
  value: string[];
  onChange: (lines: string[]) => void;
  code?: boolean;
};

/** A list of texts, one to a line. */
export function LinesInput({ value, onChange, code, ...props }: Props) {
  const [typed, setTyped] = useState(value.join("\n"));
  const isCurrent = linesOf(typed).join("\n") === value.join("\n");
  return (
    <Textarea
      autosize
      minRows={2}
      spellCheck={!code}
      styles={code ? { input: { fontFamily: "var(--mantine-font-family-monospace)" } } : undefined}
      value={isCurrent ? typed : value.join("\n")}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(linesOf(target.value));
      }}
      {...props}
    />
  );
}

function linesOf(text: string) {
  return text.split("\n").filter((line) => line.trim());
}
