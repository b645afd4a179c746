// The address of one moment: `#disks=4&step=7`. Old links must keep working.

import { CLASSIC, type Setup } from "./session";

export const MODES = ["learn", "play", "check"] as const;
export type ModeName = (typeof MODES)[number];

export interface Link extends Setup {
  step: string;
  mode: ModeName;
}

export const HOME: Link = { ...CLASSIC, step: "0", mode: "learn" };

export function readLink(hash: string): Link {
  const fields = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const unknown = Object.keys(fields).find((name) => !Object.hasOwn(HOME, name));
  if (unknown !== undefined) {
    throw new Error(
      `it has '${unknown.slice(0, 60)}', but links have ${Object.keys(HOME).join(", ")}`,
    );
  }
  const link = { ...HOME, ...fields };
  if (!MODES.includes(link.mode)) throw new Error(`its mode is not one of ${MODES.join(", ")}`);
  return link;
}

export function writeLink(link: Link): string {
  const worthSaying = ([name, value]: [string, string]) =>
    name === "disks" || value !== HOME[name as keyof Link];
  const fields = new URLSearchParams(Object.entries(link).filter(worthSaying));
  return `#${fields}`.replaceAll("%2C", ",").replaceAll("%2F", "/");
}
