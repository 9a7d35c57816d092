import type { Camera, Point } from "./camera";

/** The colours of theme.css and stage.css that canvases need. */
const TOKENS = [
  "text",
  "muted",
  "accent",
  "board",
  "gold",
  "gold-deep",
  "on-gold",
  "rail",
  "sheen",
  "caption",
  "font",
] as const;
export type Palette = Record<(typeof TOKENS)[number], string> & { dark: boolean };

export function readPalette(element: Element): Palette {
  const style = getComputedStyle(element);
  const entries = TOKENS.map((token) => [token, style.getPropertyValue(`--${token}`).trim()]);
  return { ...Object.fromEntries(entries), dark: style.colorScheme === "dark" };
}

/** What all layers of one stage share. */
export interface Look {
  camera: Camera;
  palette: Palette;
  /** The stage's size in CSS pixels. */
  width: number;
  height: number;
  /** The size of ordinary text, in CSS pixels. */
  em: number;
  /** The viewer prefers reduced motion. */
  calm: boolean;
  transparent: boolean;
}

interface TextStyle {
  size: number;
  color: string;
  weight?: number;
  /** Outlines the text in the board's colour, to keep it legible over anything. */
  halo?: boolean;
  maxWidth?: number;
}

type Paint = string | CanvasGradient;

const TURN = 2 * Math.PI;

/** Draws on a 2D canvas in CSS pixels. */
export class Brush {
  readonly look: Look;
  readonly #context: CanvasRenderingContext2D;
  #used = true;

  constructor(canvas: HTMLCanvasElement, look: Look) {
    this.#context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.look = look;
  }

  get context(): CanvasRenderingContext2D {
    this.#used = true;
    return this.#context;
  }

  /** A blank canvas is left alone, since the browser composites again any that is touched. */
  clear(): void {
    const [context, look] = [this.#context, this.look];
    const { width, height } = context.canvas;
    context.setTransform(width / look.width, 0, 0, height / look.height, 0, 0);
    if (this.#used) context.clearRect(0, 0, look.width, look.height);
    this.#used = false;
    context.lineCap = context.lineJoin = "round";
    context.textAlign = "center";
    context.textBaseline = "middle";
  }

  /** Runs `draw` at an opacity. */
  faded(alpha: number, draw: () => void): void {
    const before = this.context.globalAlpha;
    this.context.globalAlpha = before * Math.max(alpha, 0);
    draw();
    this.context.globalAlpha = before;
  }

  disc({ x, y }: Point, radius: number, color: string): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, TURN);
    this.#fill(color);
  }

  ring({ x, y }: Point, radius: number, color: string, width: number): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, TURN);
    this.stroke(color, width);
  }

  box(x: number, y: number, width: number, height: number, corner: number, color: Paint): void {
    const { context } = this;
    const radius = Math.max(0, Math.min(corner, width / 2, height / 2));
    context.beginPath();
    context.moveTo(x + radius, y);
    context.arcTo(x + width, y, x + width, y + height, radius);
    context.arcTo(x + width, y + height, x, y + height, radius);
    context.arcTo(x, y + height, x, y, radius);
    context.arcTo(x, y, x + width, y, radius);
    this.#fill(color);
  }

  pill({ x, y }: Point, width: number, height: number, color: string): void {
    this.box(x - width / 2, y - height * 0.53, width, height, height, color);
  }

  line(points: Point[], color: string, width: number, dash: number[] = []): void {
    this.#path(points);
    this.context.setLineDash(dash);
    this.stroke(color, width);
    this.context.setLineDash([]);
  }

  polygon(points: Point[], color: string): void {
    this.#path(points);
    this.#fill(color);
  }

  arrow(from: Point, to: Point, color: string, width: number): void {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    if (length < width) return;
    const head = Math.min(3.5 * width, length) / length;
    const dx = (to.x - from.x) * head;
    const dy = (to.y - from.y) * head;
    const neck = { x: to.x - dx, y: to.y - dy };
    const barb = (side: number) => ({ x: neck.x - side * dy, y: neck.y + side * dx });
    this.line([from, neck], color, width);
    this.polygon([to, barb(0.55), barb(-0.55)], color);
  }

  /** Sets the font, and gives the width of `text` in it. */
  measure(text: string, size: number, weight = 700): number {
    this.#font(size, weight);
    return this.context.measureText(text).width;
  }

  text(text: string, { x, y }: Point, style: TextStyle): void {
    const { context } = this;
    this.#font(style.size, style.weight ?? 700);
    if (style.halo) {
      context.strokeStyle = this.look.palette.board;
      context.lineWidth = style.size / 3.5;
      context.strokeText(text, x, y, style.maxWidth);
    }
    context.fillStyle = style.color;
    context.fillText(text, x, y, style.maxWidth);
  }

  stroke(color: string, width: number): void {
    this.context.strokeStyle = color;
    this.context.lineWidth = width;
    this.context.stroke();
  }

  #font(size: number, weight: number): void {
    this.context.font = `${weight} ${Math.round(size * 2) / 2}px ${this.look.palette.font}`;
  }

  #path(points: Point[]): void {
    this.context.beginPath();
    for (const { x, y } of points) this.context.lineTo(x, y);
  }

  #fill(color: Paint): void {
    this.context.fillStyle = color;
    this.context.fill();
  }
}
