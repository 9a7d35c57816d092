import type { WorldView, ZoneView } from "ballworld";
import { paintArrows, paintGrid, Trace } from "./aids";
import { Aim } from "./aim";
import { Board } from "./board";
import { Brush, type Look, readPalette } from "./brush";
import { Camera, clamp } from "./camera";
import { CROWD, Director, type Subject } from "./director";
import { type Discs, paintDiscs } from "./discs";
import { Effects } from "./effects";
import { framesOf } from "./frames";
import { type Controls, listenToKeys, listenToPointer } from "./input";
import { Landings } from "./landings";
import { paintLocator } from "./locator";
import { countsOf } from "./odds";
import { Owners } from "./owners";
import { Pegs } from "./pegs";
import type { StageProps } from "./props";
import { ping } from "./sound";
import { WebglDiscs } from "./webgl-discs";
import { takesDrops } from "./zones";

export interface Settings extends StageProps {
  odds: number[] | undefined;
  /** The zone is a raffle's board. */
  raffle: boolean;
  calm: boolean;
}

/** The backdrop's rim round the zone, and the room under a board for its odds, in ems. */
const RIM = 0.6;
const FOOTER = 3.3;
/** After a longer gap between frames, easing carries on as if it had been this long. */
const MAX_FRAME_MS = 100;
/** With so few of a raffle's balls left, a close view of the finish would often be empty. */
const STRAGGLERS = 100;

/** One zone on screen. It stacks three canvases: the board, the discs, and marks over them. */
export class Picture implements Controls {
  readonly camera: Camera;
  readonly aim: Aim;
  #settings: Settings;
  readonly #surface: HTMLElement;
  readonly #onMove: () => void;
  readonly #look: Look;
  readonly #canvases = [0, 1, 2].map(() => document.createElement("canvas"));
  readonly #back: Brush;
  readonly #gpu: WebglDiscs;
  readonly #front: Brush;
  readonly #board: Board;
  readonly #pegs: Pegs;
  readonly #owners: Owners;
  readonly #director: Director;
  readonly #landings: Landings;
  readonly #effects = new Effects();
  #trace = new Trace();
  readonly #ending = new AbortController();
  readonly #stale = { board: true, discs: true, marks: true };
  /** What the last frame showed. */
  #shown = { time: 0, camera: -1, aim: -1, balls: 0, velocities: false };

  /** Draws inside `surface` until `close`. `onMove` is called after the camera or the aim moves. */
  constructor(surface: HTMLElement, settings: Settings, onMove: () => void) {
    const { client, zone, calm, transparent = false } = settings;
    const [back, middle, front] = this.#canvases;
    this.#settings = settings;
    this.#surface = surface;
    this.#onMove = onMove;
    this.camera = new Camera(zone);
    this.aim = new Aim(zone);
    const palette = readPalette(surface);
    this.#look = { camera: this.camera, palette, width: 0, height: 0, em: 0, calm, transparent };
    this.#back = new Brush(back, this.#look);
    this.#gpu = new WebglDiscs(middle, () => this.#invalidate());
    this.#front = new Brush(front, this.#look);
    this.#board = new Board(zone);
    this.#pegs = new Pegs(zone.geometry);
    this.#owners = new Owners(client);
    this.#director = new Director(this.camera);
    this.#landings = new Landings(zone, this.#board, this.#effects);
    surface.append(...this.#canvases);
    this.#listen();
  }

  configure(settings: Settings): void {
    if (!settings.trace) this.#trace = new Trace();
    this.#settings = settings;
    this.#look.calm = settings.calm;
    this.#look.palette = readPalette(this.#surface);
    this.#takeFigures();
    this.#resize();
  }

  close(): void {
    this.#ending.abort();
    this.#gpu.release();
    for (const canvas of this.#canvases) canvas.remove();
  }

  get playable(): boolean {
    return this.#settings.onCommand !== undefined && !this.#settings.raffle;
  }

  play(): void {
    if (!this.playable) return;
    this.#effects.ripple(this.aim.at, this.aim.radius, this.#ownColor());
    this.#settings.onCommand?.(this.aim.command());
  }

  steered(): void {
    this.#director.release();
    this.redraw();
  }

  redraw(): void {
    this.#stale.marks = true;
    framesOf(this.#settings.client).wake();
  }

  #listen(): void {
    const { client, zone } = this.#settings;
    const { signal } = this.#ending;
    listenToPointer(this.#surface, this, takesDrops(zone), signal);
    listenToKeys(this.#surface, this, takesDrops(zone), signal);
    // A 2D context can be lost too, and comes back blank.
    for (const canvas of this.#canvases) {
      canvas.addEventListener("contextrestored", () => this.#invalidate(), { signal });
    }
    const observer = new ResizeObserver(() => this.#resize());
    observer.observe(this.#surface);
    const cancels = [
      () => observer.disconnect(),
      framesOf(client).listen((world, now) => this.#frame(world, now)),
      client.on("totals", () => this.#takeFigures()),
      client.on("landed", (landed) => this.#landings.report(landed)),
      client.on("player", () => this.redraw()),
    ];
    for (const cancel of cancels) signal.addEventListener("abort", cancel);
  }

  #takeFigures(): void {
    const { client, zone, odds } = this.#settings;
    if (!takesDrops(zone)) return;
    this.#stale.board = this.#board.setFigures(countsOf(client, zone), odds) || this.#stale.board;
    if (this.#stale.board || this.#shown.balls > 0) this.redraw();
  }

  #invalidate(): void {
    this.#stale.board = this.#stale.discs = true;
    this.redraw();
  }

  #resize(): void {
    const { width, height } = this.#surface.getBoundingClientRect();
    const { zone, large, raffle } = this.#settings;
    const smallest = takesDrops(zone) ? 10 : 12;
    const em = large ? Math.max(13, height / 44) : clamp(height / 48, smallest, 17);
    const rim = Math.round(RIM * em);
    const footer = takesDrops(zone) && !raffle ? FOOTER * em : 0;
    Object.assign(this.#look, { width, height, em });
    this.camera.frame({
      x: rim,
      y: rim,
      width: Math.max(width - 2 * rim, 1),
      height: Math.max(height - 2 * rim - footer, 1),
    });
    this.#setStyle({ em, rim, footer });
    this.#invalidate();
  }

  /** Tells stage.css where things are, in CSS pixels. */
  #setStyle(lengths: object): void {
    for (const [name, pixels] of Object.entries(lengths)) {
      this.#surface.parentElement?.style.setProperty(`--${name}`, `${pixels}px`);
    }
  }

  #frame(world: WorldView, now: number): boolean {
    const { zone, calm } = this.#settings;
    const stale = this.#stale;
    const view = world.zones.get(zone.name);
    const elapsedMs = Math.min(now - this.#shown.time, MAX_FRAME_MS);
    const balls = view?.count ?? 0;
    if (view) this.#advance(view, now, elapsedMs);

    const moved = this.camera.version !== this.#shown.camera;
    const lit = this.#pegs.advance(calm ? [] : (view?.pegHits ?? []), now);
    const eased = this.#board.advance(now, elapsedMs, calm);
    stale.board ||= moved || eased;
    stale.discs ||= moved || lit || balls !== this.#shown.balls || (world.changed && balls > 0);
    const velocities = Boolean(view?.velocities);
    stale.marks ||= stale.discs || this.#effects.active || velocities !== this.#shown.velocities;
    const aim = this.aim.at.x;
    if (moved) this.#setStyle(this.camera.visible());
    if (moved || aim !== this.#shown.aim) this.#onMove();
    this.#shown = { time: now, camera: this.camera.version, aim, balls, velocities };
    if (this.#look.width > 0 && this.#look.height > 0) this.#paint(view, now);
    return moved || lit || eased || this.#effects.active;
  }

  #advance(view: ZoneView, now: number, elapsedMs: number): void {
    const { client, zone, raffle, calm, trace, sound = false } = this.#settings;
    this.#owners.update(view);
    const { own } = this.#owners;
    if (this.playable && !takesDrops(zone)) this.#director.open(view);
    const subject = this.#subject(view);
    const still = calm && subject === "crowd";
    this.#director.advance(subject, view, own.at(-1), now, still ? 0 : elapsedMs);
    if (trace) this.#trace.advance(view, own);
    if (sound && view.pegHits.length > 0) {
      ping(1 - this.#pegs.positions[2 * view.pegHits[0] + 1] / zone.height);
    }
    for (const ball of view.departed) {
      const isOwn = ball.owner === client.player?.id;
      if (!raffle) this.#landings.celebrate(ball, isOwn, sound, now);
      else if (isOwn) this.#effects.sparks(ball, this.#ownColor());
    }
  }

  #subject({ count }: ZoneView): Subject {
    const { client, zone, large, followOwn, raffle, calm } = this.#settings;
    // Under gravity a crowd has a shape, which is best seen whole.
    if (large && count > CROWD && !takesDrops(zone) && !zone.gravity) return "crowd";
    if (followOwn && this.#owners.own.length > 0) return "own";
    if (!raffle || calm || client.raffle?.phase !== "falling") return "whole";
    if (client.raffle.winners.length === 0) return "leader";
    return count > STRAGGLERS ? "finish" : "whole";
  }

  #paint(view: ZoneView | undefined, now: number): void {
    const { zone, raffle, arrows, trace } = this.#settings;
    const stale = this.#stale;
    const front = this.#front;
    this.#fitCanvases();
    if (stale.board) {
      this.#back.clear();
      if (arrows) paintGrid(this.#back, zone);
      this.#board.paint(this.#back, now, raffle);
    }
    const discs: Discs[] = [this.#pegs];
    if (view) discs.push({ ...view, kind: "balls", glow: view.meeting });
    if (stale.discs) this.#gpu.paint(discs, this.#look);
    if (stale.marks) {
      front.clear();
      if (!this.#gpu.available) for (const set of discs) paintDiscs(front, set);
      if (this.playable) this.aim.paint(front, this.#ownColor());
      if (trace) this.#trace.paint(front, zone);
      if (view && arrows) paintArrows(front, view, zone);
      else if (view) this.#owners.paint(front, view, raffle, zone.geometry.slots[0]?.y);
      if (view && !takesDrops(zone)) paintLocator(front, zone, view.count);
      this.#effects.paint(front, now);
    }
    stale.board = stale.discs = stale.marks = false;
  }

  /** Resizing blanks a canvas, so it waits for the frame that fills it again. */
  #fitCanvases(): void {
    const width = Math.round(this.#look.width * devicePixelRatio);
    const height = Math.round(this.#look.height * devicePixelRatio);
    for (const canvas of this.#canvases) {
      if (canvas.width === width && canvas.height === height) continue;
      Object.assign(canvas, { width, height });
      this.#stale.board = this.#stale.discs = this.#stale.marks = true;
    }
  }

  #ownColor(): string {
    return this.#settings.client.player?.color ?? this.#look.palette.accent;
  }
}
