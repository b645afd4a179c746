import { expect } from "@playwright/test";
import { expectTowers, press, test, towers, visit } from "./support.js";

// Teachers keep links for years: add to this list, and never change it.
const LINKS = {
  "disks=4&step=7": "4/3,2,1/",
  "disks=3&from=3/2,1/&to=2,1/3/&step=1": "/2,1/3",
  "disks=2&pegs=left,mid,right&to=mid&step=3": "/2,1/",
  "disks=3&pegs=4&step=5": "///3,2,1",
  "disks=3&from=%5B%5B3%5D,%5B2%5D,%5B1%5D%5D&mode=play": "3/2/1",
  "disks=0": "//",
};

test("a link restores the puzzle and the step", async ({ page }) => {
  for (const [link, position] of Object.entries(LINKS)) {
    await visit(page, link);
    await expectTowers(page, position);
    await expect(page.getByRole("alert")).toBeEmpty();
  }
});

test("the address follows the page", async ({ page }) => {
  await visit(page);
  await page.getByLabel("One disk more").click();
  await page.getByLabel("Pegs, start and goal").click();
  await page.getByLabel("Pegs", { exact: true }).fill("a&b,c d,e+f,g#");
  await press(page, "Set up");
  await press(page, "Random start");
  await page.getByRole("slider").press("End");
  await page.getByRole("slider").press("ArrowLeft");
  const [position, step] = [await towers(page, 4), await page.locator("#step").inputValue()];
  if (step !== "0") await expect(page).toHaveURL(new RegExp(`step=${step}$`));
  await page.reload();
  await expectTowers(page, position);
  await expect(page.locator("#task")).toContainText("g#");
});

test("a broken link gets a message and the usual puzzle", async ({ page }) => {
  const scattered = `disks=24&pegs=4&from=${[0, 1, 2, 3].map((peg) => [24, 20, 16, 12, 8, 4].map((disk) => disk - peg)).join("/")}&to=A`;
  const broken = {
    "disks=many": "'many'",
    "disks=65": "0 to 64",
    "disks=3&step=8": "7",
    "step=-1": "'-1'",
    "from=1,2//": "1,2//",
    "disk=3": "'disk'",
    "mode=constructor": "learn, play, check",
    [scattered]: "longer search",
  };
  for (const [link, message] of Object.entries(broken)) {
    await visit(page, link);
    await expect(page.getByRole("alert")).toContainText(message);
    await expectTowers(page, "4,3,2,1//");
  }
});

test("peg names stay text", async ({ page }) => {
  await visit(page, `disks=2&step=1&pegs=${encodeURIComponent("<u>a</u>,&amp;,</svg><hr>")}`);
  for (const summary of await page.locator("summary").all()) await summary.click();
  await expect(page.locator("#headline")).toHaveText("Move disk 1 from <u>a</u> to &amp;");
  await expect(page.locator("#picture")).toContainText("</svg><hr>");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await expect(page.locator("u, hr")).toHaveCount(0);
});
