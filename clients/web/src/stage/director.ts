import type { ZoneView } from "ballworld";
import type { Camera, Point } from "./camera";
import { indexOf, positionOf } from "./owners";

/** The radius on screen, in CSS pixels, of a ball that is being followed. */
const FOLLOWED_RADIUS = 6;
const EASE_MS = 220;
/** A race's leader keeps the camera for at least this long, so that it does not thrash. */
const SHOT_MS = 2500;

/** `leader` is the lowest ball, and `whole` the entire zone. */
export type Subject = "own" | "leader" | "whole";

/** Moves the camera of a big world by itself, until the viewer takes hold of it. */
export class Director {
  readonly #camera: Camera;
  #subject: Subject = "whole";
  #released = true;
  #leader = { id: 0, since: -Infinity };

  constructor(camera: Camera) {
    this.#camera = camera;
  }

  /** Leaves the camera to the viewer, until there is a new subject. */
  release(): void {
    this.#released = true;
  }

  /** `own` is the index of the viewer's ball, if there is one. */
  advance(
    subject: Subject,
    view: ZoneView,
    own: number | undefined,
    now: number,
    elapsedMs: number,
  ): void {
    const camera = this.#camera;
    if (subject !== this.#subject) this.#released = false;
    this.#subject = subject;
    if (this.#released || !camera.zoomable) return;
    const index =
      subject === "own" ? own : subject === "leader" ? this.#lead(view, now) : undefined;
    const target: Point = index === undefined ? camera : positionOf(view, index);
    // The leader runs low in the picture, with the pack in view behind it.
    if (subject === "leader" && index !== undefined) {
      target.y -= camera.visible().height / camera.scale / 4;
    }
    const zoom = index === undefined ? 1 : camera.zoomFor(FOLLOWED_RADIUS);
    const share = 1 - Math.exp(-elapsedMs / EASE_MS);
    const ease = (from: number, to: number, close: number) =>
      Math.abs(to - from) < close ? to : from + (to - from) * share;
    camera.look(
      { x: ease(camera.x, target.x, 0.05), y: ease(camera.y, target.y, 0.05) },
      Math.exp(ease(Math.log(camera.zoom), Math.log(zoom), 0.002)),
    );
  }

  #lead(view: ZoneView, now: number): number | undefined {
    const current = indexOf(view, this.#leader.id);
    if (current >= 0 && now - this.#leader.since < SHOT_MS) return current;
    if (view.count === 0) return undefined;
    let lowest = 0;
    for (let index = 1; index < view.count; index++) {
      if (view.positions[2 * index + 1] > view.positions[2 * lowest + 1]) lowest = index;
    }
    this.#leader = { id: view.ids[lowest], since: now };
    return lowest;
  }
}
