// Shows the towers. Rust draws them and says where everything is; this only moves the shapes.

import { byId } from "./dom";
import { about, lab } from "./session";
import type { Caption } from "./views";

/** A wider board is drawn this wide and enlarged, labels and all. */
const WIDEST = 660;
const NARROWEST_LANE = 56;

const picture = byId("picture");
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

let svg: SVGSVGElement;
let disks: SVGElement[] = [];
let roles: SVGElement[] = [];
/** The centre of each disk on the screen, as x and y in turn. */
let shown: number[] = [];
let frame = 0;
let hasCalls = true;
let fitted = "";

const room = () => `${picture.clientWidth} by ${document.documentElement.clientHeight}`;

/** Draws the board afresh for this puzzle and window. */
export function layOut(withCalls: boolean): void {
  hasCalls = withCalls;
  const available = picture.clientWidth;
  const width = Math.max(Math.min(available, WIDEST), NARROWEST_LANE * about.pegs.length);
  const rem = Number.parseFloat(getComputedStyle(document.body).fontSize);
  const height = ((document.documentElement.clientHeight - 27 * rem) * width) / available;
  picture.innerHTML = lab.stage(width, Math.min(Math.max(height, 250), width * 0.8), withCalls);
  svg = picture.querySelector("svg") as SVGSVGElement;
  disks = [...svg.querySelectorAll<SVGElement>(".disk")];
  roles = [...svg.querySelectorAll<SVGElement>(".role")];
  shown = [];
  fitted = room();
}

/** Fits the board to a window that has changed its size. */
export function refit(): void {
  // A phone reports a resize whenever its address bar slides away.
  if (room() === fitted) return;
  layOut(hasCalls);
  show(0);
}

export function caption({ headline, detail }: Caption, tone = ""): void {
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
  byId("caption").className = tone;
}

/** Plays the last action. Disks set out from wherever they are, so nothing jumps. */
export function show(milliseconds: number): void {
  annotate();
  cancelAnimationFrame(frame);
  if (milliseconds === 0 || calm.matches) {
    place(lab.places(1));
    return;
  }
  const offsets = lab.places(0).map((start, index) => (shown[index] ?? start) - start);
  const begun = performance.now();
  const advance = () => {
    const time = Math.min((performance.now() - begun) / milliseconds, 1);
    const fading = (1 - time) ** 3;
    place(lab.places(time).map((value, index) => value + (offsets[index] ?? 0) * fading));
    if (time < 1) frame = requestAnimationFrame(advance);
  };
  advance();
}

export function stop(): void {
  cancelAnimationFrame(frame);
}

/** Updates the arrows and the roles. */
export function annotate(): void {
  (svg.querySelector(".arrows") as SVGElement).innerHTML = lab.arrows();
  const places = lab.roles();
  roles.forEach(({ style }, index) => {
    const [x, y] = places.subarray(2 * index);
    // A label that has no place yet has nowhere to slide from.
    style.transition = style.transform ? "" : "none";
    style.visibility = Number.isNaN(x) ? "hidden" : "";
    if (!Number.isNaN(x)) style.transform = `translate(${x}px, ${y}px)`;
  });
}

/** Holds a disk under the pointer. */
export function carry(disk: number, event: PointerEvent): void {
  stop();
  const { x, y } = pointOf(event);
  const places = lab.places(1);
  places.set([x, y], 2 * (disk - 1));
  place(places);
}

export function pegUnder(event: PointerEvent): number {
  return lab.pegAt(pointOf(event).x);
}

function pointOf(event: PointerEvent): DOMPoint {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());
}

function place(places: Float64Array): void {
  disks.forEach((disk, index) => {
    const [x, y] = [places[2 * index], places[2 * index + 1]];
    if (x !== shown[2 * index] || y !== shown[2 * index + 1]) {
      disk.setAttribute("transform", `translate(${x} ${y})`);
    }
  });
  shown = [...places];
}
