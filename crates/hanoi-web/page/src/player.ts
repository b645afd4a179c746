// The slider and its buttons, for any run of moves. Steps are exact integers of any size.

import { readStep } from "#wasm";
import * as board from "./board";
import { attempt, byId, clearNotice, enable, onClick } from "./dom";

export interface Track {
  length: bigint;
  /** Puts a step on the board's record, and writes its words. */
  show(step: bigint, previous: bigint, beat: number): void;
  /** How many stops lie between a step and the next move. */
  beats?(step: bigint): number;
  /** The step one whole call away. */
  over?(step: bigint, forwards: boolean): bigint;
}

/** A slider has too few pixels for more stops. Its arrow keys still go one move at a time. */
const MOST_STOPS = 4096n;
const MILLISECONDS_A_MOVE = 1000;

const slider = byId<HTMLInputElement>("slider");
const field = byId<HTMLInputElement>("step");
const run = byId("run");

let track: Track;
let timer: ReturnType<typeof setTimeout> | undefined;
let step = 0n;
let beat = 0;

export function load(next: Track, at: bigint): void {
  track = next;
  slider.max = String(stops());
  field.style.width = `${String(track.length).length + 3}ch`;
  jump(at);
}

/** Goes to a step at once. */
export function jump(to: bigint): void {
  pause();
  step = to;
  go(to, 0, 0);
}

/** Plays on to a step. */
export function play(until = track.length): void {
  if (!isBefore(until)) jump(0n);
  const advance = () => {
    turn(true, moveLength() * 0.8);
    // A call or a return is a sentence to read.
    if (isBefore(until)) timer = setTimeout(advance, moveLength() * (beat > 0 ? 1.8 : 1));
    else pause();
  };
  clearTimeout(timer);
  setRunning(true);
  advance();
}

export function pause(): void {
  clearTimeout(timer);
  setRunning(false);
}

export function key(event: KeyboardEvent): boolean {
  const pressed = (event.target as Element).closest("button, summary, [type=checkbox]");
  if (event.ctrlKey || event.metaKey || (event.key === " " && pressed)) return false;
  const actions: Record<string, (() => void) | undefined> = {
    ArrowRight: () => nudge(true, event.shiftKey),
    ArrowLeft: () => nudge(false, event.shiftKey),
    Home: () => jump(0n),
    End: () => jump(track.length),
    " ": toggle,
  };
  if (event.target === slider) {
    [actions.ArrowUp, actions.ArrowDown] = [actions.ArrowRight, actions.ArrowLeft];
  }
  actions[event.key]?.();
  return actions[event.key] !== undefined;
}

function beatsAfter(move: bigint): number {
  return track.beats?.(move) ?? 0;
}

function isBefore(end: bigint): boolean {
  return step < end || beat < beatsAfter(step);
}

/** Goes to the next stop, or the one before. */
function turn(forwards: boolean, milliseconds: number): void {
  if (forwards && beat < beatsAfter(step)) go(step, beat + 1, milliseconds);
  else if (forwards && step < track.length) go(step + 1n, 0, milliseconds);
  else if (!forwards && beat > 0) go(step, beat - 1, milliseconds);
  else if (!forwards && step > 0n) go(step - 1n, beatsAfter(step - 1n), milliseconds);
}

function go(to: bigint, toBeat: number, milliseconds: number): void {
  const previous = step;
  [step, beat] = [to, toBeat];
  track.show(step, previous, beat);
  board.show(milliseconds);
  const stop = scale(step, track.length, stops());
  slider.value = String(stop);
  slider.style.setProperty("--done", String(Number(stop) / Number(stops() || 1n)));
  slider.ariaValueText = `${step} of ${track.length}`;
  field.value = String(step);
  enable("over-back", step > 0n);
  enable("back", step > 0n || beat > 0);
  enable("next", isBefore(track.length));
  enable("over", step < track.length);
  enable("run", track.length > 0n);
}

function nudge(forwards: boolean, wholeCall: boolean): void {
  pause();
  const to = wholeCall ? track.over?.(step, forwards) : undefined;
  if (to === undefined) turn(forwards, moveLength() * 0.6);
  else if (to !== step) go(to, 0, moveLength() * 1.1);
}

function toggle(): void {
  if (run.dataset.running === "true") pause();
  else play();
}

function setRunning(running: boolean): void {
  run.dataset.running = String(running);
  run.ariaLabel = running ? "Pause" : "Play the moves";
}

function moveLength(): number {
  return MILLISECONDS_A_MOVE / Number(byId<HTMLSelectElement>("speed").value);
}

function stops(): bigint {
  return track.length < MOST_STOPS ? track.length : MOST_STOPS;
}

/** `part` out of `whole`, as the nearest whole number out of `other`. */
function scale(part: bigint, whole: bigint, other: bigint): bigint {
  return whole === 0n ? 0n : (2n * part * other + whole) / (2n * whole);
}

/** Reads a step of a run of moves, or throws. */
export function stepWithin(text: string, length: bigint): bigint {
  const wanted = BigInt(readStep(text));
  if (wanted > length) throw new Error(`the last move is number ${length}; choose one up to that`);
  return wanted;
}

slider.addEventListener("input", () => jump(scale(BigInt(slider.value), stops(), track.length)));
field.addEventListener("focus", pause);
field.addEventListener("change", () =>
  attempt(() => {
    jump(stepWithin(field.value, track.length));
    clearNotice();
  }),
);
onClick("run", toggle);
onClick("back", () => nudge(false, false));
onClick("next", () => nudge(true, false));
onClick("over-back", () => nudge(false, true));
onClick("over", () => nudge(true, true));
