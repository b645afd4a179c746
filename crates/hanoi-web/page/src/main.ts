// Starts the page, and keeps the puzzle, the mode and the address in step.

import init from "#wasm";
import wasm from "#wasm-bytes";
import * as board from "./board";
import { check, takeFile } from "./check";
import { offerLanguages } from "./code";
import { attempt, byId, clearNotice, messageOf, notify, onClick } from "./dom";
import { fillForm, onSetup } from "./form";
import { learn, seek, step } from "./learn";
import { HOME, type Link, type ModeName, readLink, writeLink } from "./link";
import { play } from "./play";
import { stepWithin } from "./player";
import { about, open, setup } from "./session";
import { recall, remember } from "./store";

const modes = { learn, play, check };
const tabs = document.querySelectorAll<HTMLElement>("[data-go]");
let mode: ModeName = "learn";
let addressing: ReturnType<typeof setTimeout> | undefined;

function enter(next: ModeName): void {
  modes[mode].leave();
  board.stop();
  mode = next;
  document.body.dataset.mode = mode;
  for (const tab of tabs) tab.ariaPressed = String(tab.dataset.go === mode);
  byId("task").textContent = `${about.task}.`;
  modes[mode].enter();
  updateAddress();
}

function visit({ step, mode, ...puzzle }: Link): void {
  open(puzzle);
  seek(stepWithin(step, BigInt(about.length)));
  fillForm();
  clearNotice();
  enter(mode);
}

function followAddress(): void {
  try {
    visit(readLink(location.hash));
  } catch (error) {
    visit(HOME);
    notify(`this link is broken: ${messageOf(error)}. Here is the usual puzzle.`);
  }
}

function updateAddress(): void {
  clearTimeout(addressing);
  addressing = undefined;
  const link = writeLink({ ...setup, step: String(step), mode });
  // A frame filled by `srcdoc` has no address of its own to change.
  if (location.protocol !== "about:") history.replaceState(null, "", link);
}

function onKey(event: KeyboardEvent): void {
  const typing = (event.target as Element).closest("input:not([type]), textarea, select");
  if (!typing && !event.altKey && modes[mode].key(event)) event.preventDefault();
}

async function share(): Promise<void> {
  updateAddress();
  try {
    await navigator.clipboard.writeText(location.href);
    const notice = notify("the link to this moment is copied.", "news");
    setTimeout(() => notice.remove(), 4000);
  } catch {
    notify(`copy this link: ${location.href}`, "news");
  }
}

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = (dataset.theme || (dark ? "dark" : "light")) === "dark" ? "light" : "dark";
  remember("theme", dataset.theme);
}

function listen(): void {
  for (const tab of tabs) tab.addEventListener("click", () => enter(tab.dataset.go as ModeName));
  onSetup((puzzle) => attempt(() => visit({ ...puzzle, step: "0", mode })));
  onClick("share", share);
  onClick("theme", switchTheme);
  addEventListener("hashchange", followAddress);
  addEventListener("keydown", onKey);
  // Browsers limit how often a page may change its address.
  addEventListener("moved", () => {
    addressing ??= setTimeout(updateAddress, 400);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    enter("check");
    takeFile(file);
  });
  addEventListener("resize", board.refit);
}

document.documentElement.dataset.theme = recall("theme") ?? "";
try {
  const unpacked = new Blob([wasm]).stream().pipeThrough(new DecompressionStream("gzip"));
  await init({ module_or_path: await new Response(unpacked).arrayBuffer() });
  offerLanguages();
  followAddress();
  listen();
} catch (error) {
  notify(`the page cannot start in this browser: ${messageOf(error)}`);
}
