import { Textarea } from "@mantine/core";

export interface EditorProps {
  label: string;
  /** Read once. To load other text, give the editor a new `key`. */
  initialValue: string;
  onChange: (markdown: string) => void;
  placeholder?: string;
  autoFocus?: boolean;
}

export function Editor({ label, initialValue, onChange, ...props }: EditorProps) {
  return (
    <Textarea
      aria-label={label}
      autosize
      minRows={10}
      defaultValue={initialValue}
      onChange={(event) => onChange(event.target.value)}
      {...props}
    />
  );
}
