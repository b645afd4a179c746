// Choosing the puzzle.

import { byId, enable, onClick } from "./dom";
import { about, CLASSIC, lab, type Setup, setup } from "./session";

const form = byId<HTMLFormElement>("setup");

export function fillForm(): void {
  for (const [name, value] of Object.entries(setup)) {
    (form.elements.namedItem(name) as HTMLInputElement).value = value;
  }
  enable("fewer", about.disks > 0);
}

/** Calls `change` with each puzzle that the user asks for. */
export function onSetup(change: (puzzle: Setup) => void): void {
  const typed = () => Object.fromEntries(new FormData(form)) as unknown as Setup;
  // A peg's name suits any number of disks, where a position suits only one.
  const resized = (disks: string): Setup => {
    const kept = (place: string) =>
      /[/[]/.test(place) && !about.pegs.includes(place) ? "" : place;
    return { ...setup, disks, from: kept(setup.from), to: kept(setup.to) };
  };
  onClick("fewer", () => about.disks > 0 && change(resized(String(about.disks - 1))));
  onClick("more", () => change(resized(String(about.disks + 1))));
  byId("disks").addEventListener("change", () => form.hidden && change(resized(typed().disks)));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    change({ ...typed(), pegs: typed().pegs.trim() || CLASSIC.pegs });
  });
  onClick("shuffle", () => change({ ...setup, from: lab.shuffled(Math.random() * 2 ** 32) }));
  onClick("classic", () => change({ ...CLASSIC, disks: setup.disks }));
  onClick("options", () => {
    form.hidden = !form.hidden;
    byId("options").ariaExpanded = String(!form.hidden);
  });
}
