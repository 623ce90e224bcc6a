import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import { pointer, select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";

import { radius, type Dot, type Network } from "./network";
import { paint } from "./paint";

export interface Physics {
  repulsion: number;
  distance: number;
  gravity: number;
}

/** A force layout on a canvas: pan, zoom, hover, drag and click. */
export class ForceGraph {
  private network: Network = { dots: [], lines: [] };
  private readonly simulation = forceSimulation<Dot>().alphaDecay(0.035);
  private readonly zoom = zoom<HTMLCanvasElement, unknown>().scaleExtent([0.03, 8]).clickDistance(4);
  private readonly resizes = new ResizeObserver(() => this.repaint());
  private readonly listening = new AbortController();
  private focus?: Dot;
  private press?: { dot: Dot; dragged: boolean };
  /** The view fits the layout until the user takes hold of either. */
  private following = true;
  private frame = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly onOpen: (dot: Dot) => void,
  ) {
    this.simulation.on("tick", () => this.repaint());
    this.resizes.observe(canvas);
    this.zoom
      .filter((event) => event.type === "wheel" || !(this.press || event.button))
      .on("zoom", ({ sourceEvent }) => {
        if (!sourceEvent) return;
        this.following = false;
        this.repaint();
      });
    select(canvas).call(this.zoom);
    const { signal } = this.listening;
    canvas.addEventListener("pointerdown", (event) => this.onPress(event), { signal });
    canvas.addEventListener("pointermove", (event) => this.onMove(event), { signal });
    canvas.addEventListener("pointerup", () => this.onRelease(), { signal });
    canvas.addEventListener("pointerleave", () => this.setFocus(undefined), { signal });
  }

  /** Dots that were there before start from where they are. */
  show(network: Network, { repulsion, distance, gravity }: Physics) {
    const earlier = new Map(this.network.dots.map((dot) => [dot.id, dot]));
    for (const dot of network.dots) Object.assign(dot, { x: earlier.get(dot.id)?.x, y: earlier.get(dot.id)?.y });
    const unplaced = network.dots.filter((dot) => !earlier.has(dot.id)).length;
    const heat = network === this.network ? 0.5 : Math.max(0.1, unplaced / network.dots.length);
    this.network = network;
    this.focus = undefined;
    this.simulation
      .force("link", null)
      .nodes(network.dots)
      .force("link", forceLink(network.lines).distance(distance))
      .force("repulsion", forceManyBody().strength(-repulsion).theta(1.2))
      .force("x", forceX().strength(gravity / 140))
      .force("y", forceY().strength(gravity / 100))
      .alpha(Math.max(heat, this.simulation.alpha()))
      .restart();
  }

  fit() {
    this.following = true;
    this.repaint();
  }

  repaint() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      if (this.following) this.fitView();
      paint(this.canvas, this.network, zoomTransform(this.canvas), this.focus);
    });
  }

  destroy() {
    this.simulation.stop();
    this.resizes.disconnect();
    this.listening.abort();
    cancelAnimationFrame(this.frame);
  }

  private fitView() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const span = (axis: "x" | "y") => {
      const places = this.network.dots.map((dot) => dot[axis]);
      const [low, high] = [Math.min(...places), Math.max(...places)];
      return { middle: (low + high) / 2, length: high - low };
    };
    const [x, y] = [span("x"), span("y")];
    const scale = Math.min(1.8, (width * 0.82) / x.length, (height * 0.85) / y.length);
    const view = zoomIdentity
      .translate(width / 2, height / 2)
      .scale(scale)
      .translate(-x.middle, -y.middle);
    select(this.canvas).call(this.zoom.transform, view);
  }

  private dotAt(event: PointerEvent) {
    const view = zoomTransform(this.canvas);
    const [x, y] = view.invert(pointer(event, this.canvas));
    const dot = this.simulation.find(x, y);
    return dot && Math.hypot(dot.x - x, dot.y - y) < radius(dot) + 5 / view.k ? dot : undefined;
  }

  private setFocus(dot: Dot | undefined) {
    if (dot === this.focus) return;
    this.focus = dot;
    this.canvas.style.cursor = dot ? "pointer" : "";
    this.repaint();
  }

  private onPress(event: PointerEvent) {
    const dot = event.button === 0 ? this.dotAt(event) : undefined;
    this.press = dot && { dot, dragged: false };
    if (dot) this.canvas.setPointerCapture(event.pointerId);
  }

  private onMove(event: PointerEvent) {
    if (!this.press) return this.setFocus(event.buttons ? undefined : this.dotAt(event));
    this.press.dragged ||= this.dotAt(event) !== this.press.dot;
    if (!this.press.dragged) return;
    this.following = false;
    [this.press.dot.fx, this.press.dot.fy] = zoomTransform(this.canvas).invert(pointer(event, this.canvas));
    this.simulation.alpha(0.2).restart();
  }

  private onRelease() {
    if (!this.press) return;
    const { dot, dragged } = this.press;
    this.press = dot.fx = dot.fy = undefined;
    if (!dragged) this.onOpen(dot);
  }
}
