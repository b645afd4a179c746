// The shapes of the JSON that the Rust side returns.

export interface About {
  disks: number;
  pegs: string[];
  start: string;
  goal: string;
  task: string;
  length: string;
  /** The most calls that are ever in progress at once. */
  deepest: number;
}

export interface Caption {
  headline: string;
  detail: string;
}

export interface Call {
  call: string;
  /** Aside, across and back: which disks, and which way. One disk has only the middle part. */
  parts: ([string, string] | null)[];
  /** The part that is under way, or null before the call begins. */
  phase: number | null;
}

export interface Lesson extends Caption {
  stack: Call[];
  chosen: number;
  variables: { disks: number; source: string; goal: string; spare: string | null } | null;
  binary: { bits: string; disk: number | null } | null;
}

export interface Mark {
  at: number;
  disk: number;
  colour: string;
}

export interface Listing {
  id: string;
  name: string;
  lines: string[];
  /** The line that a call runs in each phase. */
  phases: number[];
}

export interface TreeRow {
  call: string;
  steps: string;
  first: string;
  depth: number;
  kind: "open" | "folded" | "move";
  current: boolean;
}

export interface Game extends Caption {
  refused: boolean;
  solved: boolean;
  held: { disk: number; peg: number } | null;
  stacks: number[][];
  made: number;
  canRedo: boolean;
}

export interface Review {
  verdict: "optimal" | "solved" | "incomplete" | "illegal" | "unreadable";
  summary: string;
  reason: string | null;
  diagnosis: string | null;
  readAs: string | null;
  /** The lines around the fault: the text before it, the offending text, and the text after. */
  excerpt: { number: number; parts: [string, string, string] }[];
  /** How many moves can be replayed, and the one to stop after. */
  legal: number;
  stop: number;
}
