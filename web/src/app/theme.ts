import { createTheme, type CSSVariablesResolver } from "@mantine/core";

const SANS = '"Inter Variable", system-ui, sans-serif';
const DIALOG = { closeButtonProps: { "aria-label": "Close" }, overlayProps: { backgroundOpacity: 0.4 } };

export const theme = createTheme({
  fontFamily: SANS,
  fontFamilyMonospace: 'ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace',
  fontSizes: { xs: "0.75rem", sm: "0.8125rem", md: "0.875rem", lg: "1rem", xl: "1.125rem" },
  headings: {
    fontFamily: SANS,
    fontWeight: "600",
    sizes: { h1: { fontSize: "1.5rem" }, h2: { fontSize: "1.0625rem" }, h3: { fontSize: "0.9375rem" } },
  },
  radius: { sm: "0.25rem", md: "0.375rem", lg: "0.625rem" },
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  primaryColor: "ink",
  primaryShade: 6,
  // prettier-ignore
  colors: {
    ink: ["#f1f1fe", "#e5e6fc", "#cbccf8", "#adaff4", "#9396f0", "#7376e6", "#5558d9", "#484bc4", "#3d3fa8", "#323488"],
    gray: ["#f7f7f8", "#f0f0f2", "#e7e7ea", "#dedee3", "#d3d4da", "#a5a7b0", "#63666f", "#484a53", "#303239", "#1c1d22"],
    dark: ["#e4e5e9", "#c0c2ca", "#9c9fa9", "#70737e", "#33353c", "#292b31", "#202126", "#17181b", "#101114", "#0b0c0e"],
  },
  black: "#1c1d22",
  components: {
    ActionIcon: { defaultProps: { variant: "subtle", color: "gray" } },
    Badge: { defaultProps: { variant: "light", radius: "sm", tt: "none", fw: 500 } },
    Button: { defaultProps: { size: "xs", fz: "sm", fw: 500 } },
    Drawer: { defaultProps: DIALOG },
    Menu: { defaultProps: { shadow: "md", position: "bottom-end", withInitialFocusPlaceholder: false } },
    Modal: { defaultProps: { ...DIALOG, radius: "lg" }, styles: { title: { fontWeight: 600 } } },
    Notification: { defaultProps: { withBorder: true, closeButtonProps: { "aria-label": "Dismiss" } } },
    Tooltip: { defaultProps: { openDelay: 400, fz: "xs" } },
  },
});

/** Mantine's coloured text is too faint for WCAG AA in several hues, so every hue is pushed towards the text colour. */
export const cssVariables: CSSVariablesResolver = ({ colors }) => {
  const hues = (text: (hue: string) => string, tint: number) =>
    Object.fromEntries(
      Object.keys(colors).flatMap((hue) => {
        const color = `--mantine-color-${hue}`;
        const wash = (percent: number) => `color-mix(in srgb, var(${color}-6) ${percent}%, transparent)`;
        return [
          [`${color}-text`, text(color)],
          [`${color}-light-color`, text(color)],
          [`${color}-light`, wash(tint)],
          [`${color}-light-hover`, wash(tint + 5)],
        ];
      }),
    );
  return {
    variables: {},
    light: {
      ...hues((color) => `color-mix(in srgb, var(${color}-9) 72%, black)`, 11),
      "--mantine-color-ink-text": "var(--mantine-color-ink-7)",
      "--mantine-color-ink-light-color": "var(--mantine-color-ink-7)",
      "--mantine-color-error": "#c22a2a",
      "--mantine-color-red-filled": "#c92a2a",
      "--mantine-color-placeholder": "#71747e",
      "--mantine-color-default-border": "var(--mantine-color-gray-3)",
      "--app-backdrop": "var(--mantine-color-gray-0)",
      "--app-line": "var(--mantine-color-gray-2)",
      "--app-hover": "rgb(20 22 40 / 4%)",
      "--app-selected": "rgb(20 22 40 / 7%)",
    },
    dark: {
      ...hues((color) => `var(${color}-3)`, 20),
      "--mantine-color-error": "#ff8787",
      "--mantine-color-red-filled": "#c92a2a",
      "--mantine-color-placeholder": "#8b8e99",
      "--app-backdrop": "var(--mantine-color-dark-8)",
      "--app-line": "var(--mantine-color-dark-5)",
      "--app-hover": "rgb(255 255 255 / 4%)",
      "--app-selected": "rgb(255 255 255 / 8%)",
    },
  };
};
