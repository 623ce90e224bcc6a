import type { ZoomTransform } from "d3-zoom";

import { radius, type Dot, type Network } from "./network";

export const COLORS: Record<string, string> = { note: "blue", task: "teal", tag: "orange" };

const FEWEST_LABELS = 24;
const MOST_LABELS = 120;
const LABEL_HEIGHT = 15;

/** One frame. With a dot in focus, all but it and its neighbours fade. */
export function paint(canvas: HTMLCanvasElement, { dots, lines }: Network, view: ZoomTransform, focus?: Dot) {
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  const color = (name: string) => style.getPropertyValue(`--mantine-color-${name}`);
  const size = (dot: Dot) => Math.max(radius(dot) * Math.min(view.k, Math.sqrt(view.k)), 1.5);

  const draw = (dots: Dot[], lines: Network["lines"], opacity: number) => {
    pen.globalAlpha = opacity * 0.35;
    pen.strokeStyle = color("placeholder");
    for (const { source, target } of lines) {
      pen.beginPath();
      pen.moveTo(...view.apply([source.x, source.y]));
      pen.lineTo(...view.apply([target.x, target.y]));
      pen.stroke();
    }
    pen.globalAlpha = opacity;
    for (const [kind, hue] of Object.entries(COLORS)) {
      pen.fillStyle = color(`${hue}-5`);
      for (const dot of dots.filter((dot) => dot.kind === kind)) {
        pen.beginPath();
        pen.arc(...view.apply([dot.x, dot.y]), size(dot), 0, 2 * Math.PI);
        pen.fill();
      }
    }
  };
  draw(dots, lines, focus ? 0.2 : 1);
  const near = focus && [focus, ...focus.neighbours];
  if (near)
    draw(
      near,
      near.map((target) => ({ source: focus, target })),
      1,
    );

  // As many labels as fit without touching, for the best connected dots.
  Object.assign(pen, { font: `11.5px ${style.fontFamily}`, textAlign: "center", lineWidth: 3, lineJoin: "round" });
  Object.assign(pen, { fillStyle: color("text"), strokeStyle: color("body") });
  const placed: { x: number; y: number; half: number }[] = [];
  for (const dot of near ?? dots) {
    const [middle, y] = [view.applyX(dot.x), view.applyY(dot.y) + size(dot) + 13];
    const tooSmall = !focus && size(dot) < 3.4 && placed.length >= FEWEST_LABELS;
    if (tooSmall || middle < 0 || middle > width || y < 0 || y > height) continue;
    const label = dot.label.length > 32 && dot !== focus ? `${dot.label.slice(0, 30).trimEnd()}…` : dot.label;
    const half = label.length * 3.1 + 4;
    const x = Math.min(Math.max(middle, half), width - half);
    if (placed.some((other) => Math.abs(other.y - y) < LABEL_HEIGHT && Math.abs(other.x - x) < other.half + half))
      continue;
    pen.strokeText(label, x, y);
    pen.fillText(label, x, y);
    if (placed.push({ x, y, half }) === MOST_LABELS) break;
  }
}
