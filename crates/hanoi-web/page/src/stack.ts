// The calls, as a stack and as a tree. Both fold their middle levels away when they are deep.

import { button, byId, make, refill } from "./dom";
import type { Call, Lesson, TreeRow } from "./views";

const OUTER_LEVELS = 2;
const INNER_LEVELS = 3;

let unfolded = false;

/** How many levels fold away, beneath the outer ones. Folding a single one would save nothing. */
function foldable(levels: number): number {
  const middle = levels - OUTER_LEVELS - INNER_LEVELS;
  return middle > 1 ? middle : 0;
}

function isFolded(depth: number, levels: number): boolean {
  return !unfolded && depth >= OUTER_LEVELS && depth < OUTER_LEVELS + foldable(levels);
}

function foldButton(label: string, redraw: () => void): HTMLElement {
  const toggle = () => {
    unfolded = !unfolded;
    redraw();
  };
  return make("li", "fold", button("fold", toggle, unfolded ? "Fold the middle away" : label));
}

export function showStack(
  lesson: Lesson,
  redraw: () => void,
  choose: (depth: number) => void,
): void {
  const levels = lesson.stack.length;
  const items = lesson.stack.flatMap((call, depth) =>
    isFolded(depth, levels) ? [] : [card(call, depth, depth === lesson.chosen, choose)],
  );
  if (foldable(levels) > 0) {
    items.splice(OUTER_LEVELS, 0, foldButton(`${foldable(levels)} more calls`, redraw));
  }
  refill(byId("stack"), items);
}

function card(
  call: Call,
  depth: number,
  chosen: boolean,
  choose: (depth: number) => void,
): HTMLElement {
  const parts = call.parts.flatMap((words, phase) => {
    if (words === null) return [];
    const now = phase === call.phase;
    const state = now ? "now" : phase < (call.phase ?? 0) ? "done" : "later";
    const spoken = make("span", "unseen", `${state}: `);
    return [make("span", `part ${state}`, spoken, make("b", "", words[0]), " ", words[1])];
  });
  const title = make("span", "title", call.call);
  // A call of one disk is its own move, so its title says it all.
  const body = parts.length > 1 ? [title, make("span", "parts", ...parts)] : [title];
  const element = button(String(depth), () => choose(depth), ...body);
  element.ariaPressed = String(chosen);
  return make("li", "call", element);
}

export function showTree(rows: TreeRow[], redraw: () => void, jump: (step: bigint) => void): void {
  const levels = Math.max(0, ...rows.map((row) => row.depth + 1));
  const hidden = unfolded ? 0 : foldable(levels);
  const items: HTMLElement[] = [];
  let inFold = false;
  for (const row of rows) {
    const folded = isFolded(row.depth, levels);
    if (folded && !inFold) items.push(foldButton("More calls", redraw));
    if (!folded) items.push(branch(row, row.depth - (row.depth < OUTER_LEVELS ? 0 : hidden), jump));
    inFold = folded;
  }
  const tree = byId("tree");
  tree.style.setProperty("--levels", String(levels - hidden));
  refill(tree, items);
  const current = tree.querySelector<HTMLElement>(".move.current");
  // Scrolling waits for the frame's own layout, and moves only the list.
  requestAnimationFrame(() => {
    const top = (current?.offsetTop ?? 0) - tree.scrollTop;
    if (top < 0 || top > tree.clientHeight - 30) tree.scrollTop += top - tree.clientHeight / 2;
  });
}

function branch(row: TreeRow, indent: number, jump: (step: bigint) => void): HTMLElement {
  const label = [make("span", "", row.call), " ", make("small", "", row.steps)];
  const element = button(`${row.depth}-${row.first}`, () => jump(BigInt(row.first)), ...label);
  if (row.current) element.ariaCurrent = "step";
  const item = make("li", row.current ? `${row.kind} current` : row.kind, element);
  item.style.setProperty("--depth", String(indent));
  return item;
}
