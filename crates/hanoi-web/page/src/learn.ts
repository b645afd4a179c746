// Learn: the solution, with the calls behind each move.

import * as board from "./board";
import { showBinary, showCode } from "./code";
import { byId, make } from "./dom";
import * as player from "./player";
import { about, lab, type Mode } from "./session";
import { showStack, showTree } from "./stack";
import type { Lesson, Mark } from "./views";

const everyCall = byId<HTMLInputElement>("beats");

/** The lesson's own step, which stays while the other modes use the player. */
export let step = 0n;
let previous = 0n;
let beat = 0;
let lesson: Lesson;

export function seek(to: bigint): void {
  step = to;
}

export const learn: Mode = {
  enter() {
    board.layOut(true);
    drawRuler();
    byId("stack-room").style.setProperty("--deepest", String(about.deepest));
    const over = (from: bigint, forwards: boolean) => BigInt(lab.over(String(from), forwards));
    const beats = (after: bigint) => (everyCall.checked ? lab.beats(String(after)) : 0);
    player.load({ length: BigInt(about.length), show, over, beats }, step);
  },
  leave: player.pause,
  key: player.key,
};

function show(to: bigint, from: bigint, toBeat: number): void {
  [step, previous, beat] = [to, from, toBeat];
  choose(undefined);
  board.caption(lesson);
  byId("invitation").hidden = step > 0n || beat > 0 || !lesson.binary || about.disks < 2;
  dispatchEvent(new Event("moved"));
}

/** Shows the roles and the code of one call in the stack; by default the innermost. */
function choose(depth: number | undefined): void {
  lesson = JSON.parse(lab.learn(String(step), String(previous), beat, depth));
  showPanels();
}

function showPanels(): void {
  const isOpen = (id: string) => byId<HTMLDetailsElement>(id).open;
  showStack(lesson, showPanels, (depth) => {
    choose(depth);
    board.annotate();
  });
  if (isOpen("code-panel")) showCode(lesson);
  if (isOpen("tree-panel")) showTree(JSON.parse(lab.tree(String(step))), showPanels, player.jump);
  if (isOpen("binary-panel")) showBinary(lesson, step);
}

/** A mark for each move, as tall as its disk is large. Each half of it repeats the other. */
function drawRuler(): void {
  const marks: Mark[] = JSON.parse(lab.ruler());
  const sizes = marks.map((mark) => mark.disk);
  const [smallest, largest] = [Math.min(...sizes), Math.max(...sizes)];
  const elements = marks.map(({ at, disk, colour }) => {
    const element = make("i", "");
    element.style.left = `${100 * at}%`;
    element.style.height = `${(100 * (disk - smallest + 1)) / (largest - smallest + 1)}%`;
    element.style.background = colour;
    return element;
  });
  byId("ruler").style.setProperty("--marks", String(marks.length));
  byId("ruler").replaceChildren(...elements);
}

for (const id of ["code-panel", "tree-panel", "binary-panel"]) {
  byId(id).addEventListener("toggle", () => lesson && showPanels());
}
everyCall.addEventListener("change", () => player.jump(step));
byId("language").addEventListener("change", showPanels);
