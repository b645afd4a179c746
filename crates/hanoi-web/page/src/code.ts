// The same moment as code, and as a binary number.

import { listings } from "#wasm";
import { byId, make } from "./dom";
import { about } from "./session";
import { recall, remember } from "./store";
import type { Lesson, Listing } from "./views";

const language = byId<HTMLSelectElement>("language");
let all: { threePegs: Listing[]; manyPegs: Listing };

export function offerLanguages(): void {
  all = JSON.parse(listings());
  const wanted = recall("language");
  language.append(
    ...all.threePegs.map(({ id, name }) => new Option(name, id, false, id === wanted)),
  );
  language.addEventListener("change", () => remember("language", language.value));
}

export function showCode({ stack, chosen, variables }: Lesson): void {
  const many = about.pegs.length > 3;
  byId("language-field").hidden = many;
  byId("many-pegs").hidden = !many;
  const { lines, phases } = (
    many ? all.manyPegs : all.threePegs[language.selectedIndex]
  ) as Listing;
  // A call that has not begun is at its first line. On many pegs, one disk ends at the second.
  const lineOf = stack.map(({ phase, parts }) =>
    phase === null ? 0 : many && !parts[0] ? 1 : phases[phase],
  );
  const rows = lines.map((text, line) => {
    const waiting = lineOf
      .slice(0, -1)
      .filter((at, depth) => at === line && depth !== chosen).length;
    const badge = waiting > 0 ? [make("small", "", `${waiting} waiting`)] : [];
    const row = make(line === lineOf[chosen] ? "mark" : "span", "line", ...badge, text);
    row.style.setProperty("--indent", String(text.length - text.trimStart().length));
    return row;
  });
  byId("code").replaceChildren(...rows);
  const values = Object.entries(variables ?? {})
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `${name} = ${value}`);
  byId("variables").replaceChildren(...values.flatMap((value) => [make("code", "", value), " "]));
}

export function showBinary({ binary }: Lesson, step: bigint): void {
  const [row, bits] = [byId("bits"), [...(binary?.bits ?? "")]];
  if (row.children.length !== bits.length) {
    row.replaceChildren(
      ...bits.map((_, index) => make("span", "", "0", placeOf(bits.length - index))),
    );
  }
  // A step changes two digits on average, so only those are written.
  bits.forEach((bit, index) => {
    const cell = row.children[index] as HTMLElement;
    const digit = cell.firstChild as Text;
    if (digit.data !== bit) digit.data = bit;
    cell.classList.toggle("lit", bits.length - index === binary?.disk);
  });
  byId("bits-note").textContent = !binary
    ? "The binary digits name the disk only when a whole tower moves on three pegs."
    : binary.disk
      ? `This is ${step} in binary. Its last 1 is in place ${binary.disk}, so disk ${binary.disk} moves.`
      : "Count the moves in binary, with one place for each disk. The last 1 names the disk that moves.";
}

function placeOf(disk: number): HTMLElement {
  const place = make("small", "", String(disk));
  place.ariaHidden = "true";
  return place;
}
