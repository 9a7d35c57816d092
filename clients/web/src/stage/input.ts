import type { Aim } from "./aim";
import type { Camera, Point } from "./camera";

/** What gestures and keys act on. */
export interface Controls {
  camera: Camera;
  aim: Aim;
  /** Sends the command that `aim` describes, if the zone is playable. */
  play(): void;
  /** The viewer moved the camera. */
  steered(): void;
  redraw(): void;
}

/** A pointer that strays less, in CSS pixels, has tapped. */
const TAP_SLOP = 8;
const WHEEL_PIXELS_TO_DOUBLE = 300;
const WHEEL_LINE_PIXELS = 30;
const KEY_STEP_PIXELS = 16;
const KEY_THROW_PIXELS = 120;
export const ZOOM_STEP = 1.6;

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
const between = (a: Point, b: Point) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** A tap plays. A drag aims or throws, or pans once zoomed in. A pinch or the wheel zooms. */
export function listenToPointer(
  element: HTMLElement,
  controls: Controls,
  takesDrops: boolean,
  signal: AbortSignal,
): void {
  const { camera, aim } = controls;
  const pressed = new Map<number, Point>();
  let start: Point = { x: 0, y: 0 };
  let steering = false;

  const on = <Type extends "wheel" | `pointer${"down" | "move" | "up" | "cancel" | "leave"}`>(
    type: Type,
    handle: (event: HTMLElementEventMap[Type], at: Point) => void,
  ) =>
    element.addEventListener(
      type,
      (event) => {
        const box = element.getBoundingClientRect();
        handle(event, { x: event.clientX - box.left, y: event.clientY - box.top });
        controls.redraw();
      },
      { signal, passive: false },
    );
  const steer = (from: Point, to: Point, factor?: number) => {
    steering = true;
    aim.active = false;
    aim.pull = null;
    camera.drag(from, to, factor);
    controls.steered();
  };
  const isOnPanel = ({ x, y }: Point) => {
    const panel = camera.visible();
    const [dx, dy] = [x - panel.x - panel.width / 2, y - panel.y - panel.height / 2];
    return Math.abs(dx) < panel.width / 2 + TAP_SLOP && Math.abs(dy) < panel.height / 2 + TAP_SLOP;
  };
  const lift = (event: PointerEvent) => {
    pressed.delete(event.pointerId);
    aim.pull = null;
    aim.active = event.type === "pointerup" && event.pointerType === "mouse";
  };

  on("pointerdown", (event, at) => {
    if (event.button !== 0 || !isOnPanel(at)) return;
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, at);
    steering = pressed.size > 1;
    start = at;
    aim.active = !steering;
    aim.moveTo(camera.toWorld(at));
  });

  on("pointermove", (event, at) => {
    const before = pressed.get(event.pointerId);
    if (!before) {
      if (pressed.size > 0) return;
      aim.active = isOnPanel(at);
      if (aim.active) aim.moveTo(camera.toWorld(at));
      return;
    }
    pressed.set(event.pointerId, at);
    const other = [...pressed.values()].find((point) => point !== at);
    const strayed = distance(start, at) > TAP_SLOP;
    if (other) {
      const factor = distance(at, other) / (distance(before, other) || 1);
      steer(between(before, other), between(at, other), factor);
    } else if (steering || (strayed && camera.zoom > 1)) steer(before, at);
    else if (takesDrops) aim.moveTo(camera.toWorld(at));
    else aim.pull = strayed ? camera.toWorld(at) : null;
  });

  on("pointerup", (event) => {
    if (pressed.has(event.pointerId) && !steering) controls.play();
    lift(event);
  });
  on("pointercancel", lift);
  on("pointerleave", lift);

  on("wheel", (event, at) => {
    if (!camera.zoomable) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : WHEEL_LINE_PIXELS);
    camera.drag(at, at, 2 ** (-pixels / WHEEL_PIXELS_TO_DOUBLE));
    controls.steered();
  });
}

const DIRECTIONS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const ZOOMS: Partial<Record<string, number>> = {
  "+": ZOOM_STEP,
  "=": ZOOM_STEP,
  "-": 1 / ZOOM_STEP,
  0: 0,
};

export function listenToKeys(
  element: HTMLElement,
  controls: Controls,
  takesDrops: boolean,
  signal: AbortSignal,
): void {
  const { camera, aim } = controls;
  const beyond = (point: Point, direction: Point, pixels: number) => {
    const { x, y } = camera.toScreen(point.x, point.y);
    return camera.toWorld({ x: x + direction.x * pixels, y: y + direction.y * pixels });
  };
  const press = (event: KeyboardEvent) => {
    const direction = DIRECTIONS[event.key];
    const zoom = ZOOMS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" || event.key === " ") controls.play();
    else if (zoom !== undefined) {
      camera.look(aim.at, camera.zoom * zoom);
      controls.steered();
    } else if (direction && event.shiftKey && !takesDrops) {
      aim.pull = beyond(aim.at, direction, KEY_THROW_PIXELS);
      controls.play();
      aim.pull = null;
    } else if (direction) {
      aim.moveTo(beyond(aim.at, direction, KEY_STEP_PIXELS));
      camera.look(beyond(camera, direction, KEY_STEP_PIXELS), camera.zoom);
      controls.steered();
    } else return;
    event.preventDefault();
    aim.active = true;
    controls.redraw();
  };
  const showAim = (shown: boolean) => () => {
    aim.active = shown;
    controls.redraw();
  };
  element.addEventListener("keydown", press, { signal });
  element.addEventListener("focus", showAim(true), { signal });
  element.addEventListener("blur", showAim(false), { signal });
}
