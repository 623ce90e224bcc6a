import { kindNamed } from "@/app/registry";

export function KindIcon({ kind }: { kind: string }) {
  const { icon: Icon, color, label } = kindNamed(kind);
  return <Icon role="img" aria-label={label} color={`var(--mantine-color-${color}-6)`} />;
}
