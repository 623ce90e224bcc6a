/** Who made a change. `name` is null for the signed-in user. */
export function editorName(name: string | null, channel: string) {
  if (channel === "mcp") return name ? `Claude, for ${name}` : "Claude";
  return (name ?? "you") + (channel === "rest" ? ", through the API" : "");
}
