import { expect } from "@playwright/test";
import { expectTowers, moves, press, test, visit } from "./support.js";

const peg = (page, name) => page.getByRole("button", { name: `Peg ${name}:` });

async function type(page, keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("is won by dragging", async ({ page }) => {
  await visit(page, "disks=3&mode=play");
  for (const { from, to } of moves(3)) await peg(page, from).dragTo(peg(page, to));
  await expect(page.locator("#caption")).toContainText("Solved in 7 moves, the shortest way");
  await expectTowers(page, "//3,2,1");
});

test("is won by keys", async ({ page }) => {
  await visit(page, "disks=3&mode=play");
  await type(
    page,
    moves(3, "1", "c", "2").flatMap(({ from, to }) => [from, to]),
  );
  await expect(page.locator("#headline")).toHaveText("Solved!");
});

test("a peg is a button", async ({ page }) => {
  await visit(page, "disks=2&mode=play");
  await peg(page, "A").focus();
  await type(page, ["Enter", "Tab", "Space"]);
  await expect(peg(page, "B")).toHaveAccessibleName("Peg B: from the bottom, 1");
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 375, height: 700 } });

  test("is won by tapping", async ({ page }) => {
    await visit(page, "disks=2&mode=play");
    for (const name of "ABACBC") await peg(page, name).tap();
    await expect(page.locator("#caption")).toContainText("Solved in 3 moves");
  });
});

test("explains an illegal move, and counts neither it nor a disk put back", async ({ page }) => {
  await visit(page, "disks=3&mode=play");
  await type(page, "121112");
  await expect(page.locator("#headline")).toHaveText(
    "Disk 2 cannot go on the smaller disk 1 on peg B",
  );
  await expect(page.locator("#detail")).toContainText("1 move so far");
  await expectTowers(page, "3,2/1/");
});

test("undoes, redoes, and survives a reload and another puzzle", async ({ page }) => {
  await visit(page, "disks=3&mode=play");
  await type(page, [..."1312", "Control+z", "Control+z", "Control+y"]);
  await expectTowers(page, "3,2//1");
  await page.reload();
  await expectTowers(page, "3,2//1");
  await page.getByLabel("One disk more").click();
  await expectTowers(page, "4,3,2,1//");
  await page.getByLabel("One disk fewer").click();
  await press(page, "Undo");
  await expectTowers(page, "3,2,1//");
});

test("a reload keeps the game whatever the pegs are called", async ({ page }) => {
  await visit(page, "disks=3&pegs=to,from,disk&mode=play");
  await type(page, "1213");
  await page.reload();
  await expectTowers(page, "3/1/2");
});

test("opens a game saved by the first release", async ({ page }) => {
  await visit(page, "disks=3");
  const key = 'hanoi-lab:game:[["A","B","C"],"3,2,1//","//3,2,1"]';
  await page.evaluate(
    (key) => localStorage.setItem(key, "Move disk 1 from A to B\nMove disk 2 from A to C\n"),
    key,
  );
  await visit(page, "disks=3&mode=play");
  await expectTowers(page, "3/1/2");
});

test("hints with a reason, and finishes from anywhere on four pegs", async ({ page }) => {
  await visit(page, "disks=4&mode=play");
  await press(page, "Hint");
  await expect(page.locator("#advice")).toContainText(
    "Disk 4 must reach C, so disks 1-3 must first go to B",
  );
  await visit(page, "disks=3&pegs=4&from=3/2/1/&mode=play");
  await expectTowers(page, "3/2/1/");
  await type(page, "31");
  await press(page, "Finish it");
  await expectTowers(page, "///3,2,1");
});
