// Prints, as JSON, the seconds of the browser's main thread that one step takes: script, style,
// layout and paint.

import { chromium } from "@playwright/test";
import { launchOptions } from "./playwright.config.js";

const PAGE = new URL("../../../dist/hanoi.html", import.meta.url);
const STEPS = 60;
const ROUNDS = 3;

async function stepSeconds(browser, disks, unfolded) {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    reducedMotion: "reduce",
  });
  await page.goto(`${PAGE}#disks=${disks}&step=${2n ** BigInt(disks) / 3n}`);
  await page.waitForSelector("#picture svg");
  if (unfolded) for (const summary of await page.locator("summary").all()) await summary.click();
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration").value;
  };
  const before = await busy();
  await page.evaluate(async (steps) => {
    for (let made = 0; made < steps; made++) {
      document.getElementById("next").click();
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    }
  }, STEPS);
  const seconds = ((await busy()) - before) / STEPS;
  await page.close();
  return seconds;
}

const browser = await chromium.launch(launchOptions);
const best = { folded: {}, unfolded: {} };
for (let round = 0; round < ROUNDS; round++) {
  for (const [panels, times] of Object.entries(best)) {
    for (const disks of [8, 64]) {
      const seconds = await stepSeconds(browser, disks, panels === "unfolded");
      times[disks] = Math.min(times[disks] ?? Infinity, seconds);
    }
  }
}
await browser.close();
console.log(JSON.stringify(best));
