// Check: the verdict on a pasted text, and a replay of its moves.

import * as board from "./board";
import { byId, clearNotice, make, messageOf, notify, onClick } from "./dom";
import * as player from "./player";
import { lab, type Mode } from "./session";
import type { Caption, Review } from "./views";

const MOST_BYTES = 16_000_000;
/** A browser takes seconds to lay out much more than this in a text box. */
const MOST_SHOWN = 100_000;
/** The replay begins this many moves before it stops. */
const RUN_UP = 7;
const EXAMPLE = "Move disk 1 from A to B\nMove disk 2 from A to C\n…";

const box = byId<HTMLTextAreaElement>("answer");
const chooser = byId<HTMLInputElement>("file");
let text = "";
let typing: ReturnType<typeof setTimeout> | undefined;
let active = false;

export const check: Mode = {
  enter() {
    active = true;
    board.layOut(false);
    review(false);
  },
  leave() {
    active = false;
    clearTimeout(typing);
    player.pause();
  },
  key: player.key,
};

function review(replay: boolean): void {
  clearTimeout(typing);
  const result: Review = JSON.parse(lab.check(text));
  const given = text.trim() !== "";
  byId("verdict").hidden = !given;
  byId("verdict").dataset.verdict = result.verdict;
  byId("verdict").replaceChildren(...(given ? report(result) : []));
  const moving = replay && result.stop > 0 && !board.calm.matches;
  const start = moving ? Math.max(result.stop - RUN_UP, 0) : result.stop;
  player.load({ length: BigInt(result.legal), show }, BigInt(start));
  if (moving) player.play(BigInt(result.stop));
}

function show(step: bigint, previous: bigint): void {
  const view: Caption & { tone: string } = JSON.parse(lab.replay(Number(step), Number(previous)));
  board.caption(view, view.tone);
}

function report({ summary, reason, diagnosis, readAs, excerpt }: Review): HTMLElement[] {
  const lines = excerpt.map(({ number, parts: [before, marked, after] }) =>
    make(
      "span",
      "line",
      make("small", "", String(number)),
      before,
      marked && make("mark", "", marked),
      after,
    ),
  );
  return [
    make("h2", "", summary),
    lines.length > 0 && make("pre", "", ...lines),
    reason && make("p", "", reason),
    diagnosis && make("p", "diagnosis", diagnosis),
    readAs && make("p", "note", readAs),
  ].filter((part) => part instanceof HTMLElement);
}

/** Takes a whole answer. A long one is checked without being shown. */
function take(answer: string): void {
  if (!fits(new Blob([answer]).size)) return;
  text = answer;
  const shown = answer.length <= MOST_SHOWN;
  box.value = shown ? answer : "";
  box.placeholder = shown ? EXAMPLE : `${answer.length} characters: checked, but too long to show`;
  if (active) review(true);
}

function fits(bytes: number): boolean {
  if (bytes <= MOST_BYTES) clearNotice();
  else
    notify(`the page checks up to ${MOST_BYTES / 1e6} MB; for more, use the command hanoi check.`);
  return bytes <= MOST_BYTES;
}

export function takeFile(file: File | undefined): void {
  if (!file || !fits(file.size)) return;
  // Unlike `file.text()`, a reader follows a byte order mark, as PowerShell writes one.
  const reader = new FileReader();
  reader.onload = () => take(reader.result as string);
  reader.onerror = () => notify(`cannot read ${file.name}: ${messageOf(reader.error)}`);
  reader.readAsText(file);
}

box.placeholder = EXAMPLE;
box.addEventListener("input", (event) => {
  text = box.value;
  box.placeholder = EXAMPLE;
  clearTimeout(typing);
  const pasted = (event as InputEvent).inputType === "insertFromPaste";
  typing = setTimeout(() => review(pasted), pasted ? 0 : 300);
});
document.addEventListener("paste", (event) => {
  const pasted = event.clipboardData?.getData("text") ?? "";
  const ordinary = event.target === box && pasted.length <= MOST_SHOWN;
  if (!active || !pasted || ordinary || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  take(pasted);
});
chooser.addEventListener("change", () => {
  takeFile(chooser.files?.[0]);
  chooser.value = "";
});
onClick("open", () => chooser.click());
onClick("clear", () => take(""));
