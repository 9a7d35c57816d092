import type { ZoneView } from "ballworld";
import type { Camera, Point } from "./camera";
import { indexOf, positionOf } from "./owners";
import { Tour } from "./tour";

/** The radius on screen, in CSS pixels, of a ball that is being followed. */
const FOLLOWED_RADIUS = 6;
/** A crowd with smaller balls than this on screen looks like noise. */
const CROWD_RADIUS = 3;
export const CROWD = 5000;
const EASE_MS = 220;
/** A race's leader keeps the camera for at least this long, so that it does not thrash. */
const SHOT_MS = 2500;

/**
 * `leader` is the lowest ball, `finish` the floor below the camera, `crowd` a slow tour at close
 * range, and `whole` the entire zone.
 */
export type Subject = "own" | "leader" | "finish" | "crowd" | "whole";

/** Moves the camera of a big world by itself, until the viewer takes hold of it. */
export class Director {
  readonly #camera: Camera;
  readonly #tour: Tour;
  #subject: Subject = "whole";
  #released = true;
  #opened = false;
  #leader = { id: 0, since: -Infinity };

  constructor(camera: Camera) {
    this.#camera = camera;
    this.#tour = new Tour(camera);
  }

  /** The first picture of a crowd is close enough to tell its balls apart. */
  open({ count }: ZoneView): void {
    if (!this.#opened && count > CROWD) this.#camera.zoomBy(this.#camera.zoomFor(CROWD_RADIUS));
    this.#opened = true;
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
    if (subject === "crowd") {
      this.#tour.advance(view, elapsedMs);
      return;
    }
    const index =
      subject === "own" ? own : subject === "leader" ? this.#lead(view, now) : undefined;
    const target: Point =
      index === undefined ? { x: camera.x, y: camera.y } : positionOf(view, index);
    // The leader runs low in the picture, with the pack in view behind it.
    if (subject === "leader" && index !== undefined) {
      target.y -= camera.visible().height / camera.scale / 4;
    }
    if (subject === "finish") target.y += camera.visible().height / camera.scale;
    const close = index !== undefined || subject === "finish";
    const zoom = close ? camera.zoomFor(FOLLOWED_RADIUS) : 1;
    const share = 1 - Math.exp(-elapsedMs / EASE_MS);
    const ease = (from: number, to: number, near: number) =>
      Math.abs(to - from) < near ? to : from + (to - from) * share;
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
