let context: OffscreenCanvasRenderingContext2D | null;

/** The browser paints the colours, so every form that CSS has is understood, and opacity counts. */
function luminance(...layers: string[]) {
  context ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!context) return NaN;
  for (const colour of ["white", ...layers]) {
    context.fillStyle = colour;
    context.fillRect(0, 0, 1, 1);
  }
  const [red = 0, green = 0, blue = 0] = [...context.getImageData(0, 0, 1, 1).data].map((octet) =>
    octet <= 10 ? octet / 255 / 12.92 : ((octet / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** As WCAG 2 defines it. */
export function contrast(colour: string, background: string) {
  const pair = [luminance(background, colour), luminance(background)];
  return (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05);
}

export function describeContrast(colour: string, background: string) {
  const ratio = contrast(colour, background);
  const level = ratio >= 7 ? "AAA" : ratio >= 4.5 ? "AA" : ratio >= 3 ? "AA large" : "";
  return `${(Math.floor(ratio * 10 + 1e-6) / 10).toFixed(1)}:1 ${level}`.trim();
}
