import classes from "./Keys.module.css";

const NAMES: Record<string, string> = { mod: /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl", Escape: "Esc" };

export function Keys({ keys }: { keys: string }) {
  return (
    <span className={classes.keys}>
      {keys.split(/[ +]/).map((key, index) => (
        <kbd key={index}>{NAMES[key] ?? (key.length > 1 ? key : key.toUpperCase())}</kbd>
      ))}
    </span>
  );
}
