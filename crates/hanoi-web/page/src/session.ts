// The puzzle that every mode shares.

import { Lab } from "#wasm";
import type { About } from "./views";

/** A puzzle as its user wrote it. An empty start or goal is the default. */
export interface Setup {
  disks: string;
  pegs: string;
  from: string;
  to: string;
}

/** What the page asks of Learn, Play and Check. */
export interface Mode {
  /** Shows the current puzzle. */
  enter(): void;
  leave(): void;
  /** Returns whether the key meant something. */
  key(event: KeyboardEvent): boolean;
}

export const CLASSIC: Setup = { disks: "4", pegs: "3", from: "", to: "" };

export let setup: Setup;
export let lab: Lab;
export let about: About;

/** Changes the puzzle, or throws and leaves it alone. */
export function open(next: Setup): void {
  const opened = new Lab(next.disks, next.pegs, next.from, next.to);
  lab?.free();
  [setup, lab, about] = [next, opened, JSON.parse(opened.about())];
}
