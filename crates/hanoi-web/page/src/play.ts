// Play: the game by dragging, tapping or keys.

import * as board from "./board";
import { attempt, byId, enable, make, notify, onClick } from "./dom";
import { about, lab, type Mode } from "./session";
import { recall, remember } from "./store";
import type { Game } from "./views";

/** A pointer that travels fewer pixels than this has tapped. */
const DRAG_PIXELS = 8;
const FINISH_MILLISECONDS = 450;

const pegs = byId("pegs");
let game: Game;
let resumed: unknown;
let finishing: ReturnType<typeof setTimeout> | undefined;
let press: { x: number; y: number; dragging: boolean } | undefined;

export const play: Mode = {
  enter() {
    if (resumed !== lab) attempt(() => lab.resume(recall(saveKey()) ?? ""));
    resumed = lab;
    game = JSON.parse(lab.rest());
    board.layOut(false);
    pegs.replaceChildren(...about.pegs.map((_, peg) => pegButton(peg)));
    byId("goal").innerHTML = lab.goalPicture();
    update(lab.rest(), 0);
  },
  leave: stopFinishing,
  key(event) {
    const action = event.ctrlKey || event.metaKey ? shortcut(event) : plainKey(event.key);
    action?.();
    return action !== undefined;
  },
};

/** Each puzzle keeps its own game, as a plain list of moves. Old saves must keep working. */
function saveKey(): string {
  return `game:${JSON.stringify([about.pegs, about.start, about.goal])}`;
}

function update(view: string, milliseconds: number): void {
  stopFinishing();
  const before = game.made;
  game = JSON.parse(view);
  board.caption(game, game.refused ? "wrong" : game.solved && !game.held ? "right" : "");
  board.show(milliseconds);
  byId("advice").textContent = "";
  enable("undo", game.made > 0);
  enable("restart", game.made > 0);
  enable("redo", game.canRedo);
  enable("hint", !game.solved);
  enable("finish", !game.solved);
  game.stacks.forEach((stack, peg) => {
    const element = pegs.children[peg] as HTMLElement;
    element.ariaLabel = `Peg ${about.pegs[peg]}: ${stack.length ? `from the bottom, ${stack.join(", ")}` : "empty"}`;
    element.ariaPressed = String(game.held?.peg === peg);
  });
  if (game.made !== before && !remember(saveKey(), lab.save()) && game.made === 1) {
    notify("this browser does not let the page keep your game, so a reload will lose it.");
  }
}

const touch = (peg: number, dragged = false) =>
  update(lab.touch(peg, dragged), dragged ? 220 : 320);
const putBack = () => update(lab.rest(), 220);
const undo = () => update(lab.undo(), 450);
const redo = () => update(lab.redo(), 450);

function hint(): void {
  putBack();
  byId("advice").textContent = lab.hint() ?? "";
  board.annotate();
}

function finish(): void {
  const advance = () => {
    update(lab.redo(), FINISH_MILLISECONDS * 0.85);
    if (game.solved) return;
    finishing = setTimeout(advance, FINISH_MILLISECONDS);
    byId("finish").textContent = "Stop";
  };
  if (finishing !== undefined) stopFinishing();
  else attempt(() => lab.finish() > 0 && advance());
}

function stopFinishing(): void {
  clearTimeout(finishing);
  finishing = undefined;
  byId("finish").textContent = "Finish it";
}

function shortcut(event: KeyboardEvent): (() => void) | undefined {
  const key = event.key.toLowerCase();
  if (key === "z") return event.shiftKey ? redo : undo;
  return key === "y" ? redo : undefined;
}

/** A peg answers to its name if that is one key, and otherwise to its number or letter. */
function plainKey(key: string): (() => void) | undefined {
  if (key === "Escape") return putBack;
  if (key.length !== 1) return undefined;
  const lists = [about.pegs, [..."123456789"], [..."abcdefghijklmnopqrstuvwxyz"]];
  const peg = lists
    .map((names) => names.findIndex((name) => name.toLowerCase() === key.toLowerCase()))
    .find((index) => index >= 0 && index < about.pegs.length);
  if (peg !== undefined) return () => touch(peg);
  return key === "?" ? hint : undefined;
}

function pegButton(peg: number): HTMLElement {
  const element = make("button", "");
  // A click with no pointer behind it comes from a keyboard or a screen reader.
  element.addEventListener("click", (event) => event.detail === 0 && touch(peg));
  return element;
}

pegs.addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || !event.isPrimary) return;
  touch(board.pegUnder(event));
  press = game.held ? { x: event.clientX, y: event.clientY, dragging: false } : undefined;
  pegs.setPointerCapture(event.pointerId);
});
pegs.addEventListener("pointermove", (event) => {
  if (!press || !game.held || !event.isPrimary) return;
  press.dragging ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_PIXELS;
  if (press.dragging) board.carry(game.held.disk, event);
});
pegs.addEventListener("pointerup", (event) => {
  if (!event.isPrimary) return;
  if (press?.dragging && game.held) touch(board.pegUnder(event), true);
  press = undefined;
});
pegs.addEventListener("pointercancel", () => {
  press = undefined;
  putBack();
});
onClick("undo", undo);
onClick("redo", redo);
onClick("hint", hint);
onClick("finish", finish);
onClick("restart", () => update(lab.restart(), 450));
