import { expect } from "@playwright/test";
import { expectTowers, moves, press, test, visit, words } from "./support.js";

test("steps through the plain recursion, and back", async ({ page }) => {
  await visit(page);
  await expect(page.locator(".rules li")).toHaveCount(3);
  await expect(page.getByRole("slider")).toHaveAttribute("max", "15");
  await expectTowers(page, "4,3,2,1//");
  for (const move of moves(4)) {
    await page.keyboard.press("ArrowRight");
    await expect(page.getByRole("status").first()).toContainText(words(move));
  }
  await expectTowers(page, "//4,3,2,1");
  await press(page, "Back");
  await expectTowers(page, "/1/4,3,2");
});

test("shows the same moment as a stack, roles, code, a tree and bits", async ({ page }) => {
  await visit(page, "disks=4&step=6");
  for (const summary of await page.locator("summary").all()) await summary.click();
  const calls = [
    "Move 4 disks from A to C",
    "Move 3 disks from A to B",
    "Move 2 disks from C to B",
  ];
  await expect(page.locator("#stack .title")).toHaveText(calls);
  await expect(page.locator("#code mark")).toContainText("move one disk");
  await expect(page.locator("#bits-note")).toContainText("so disk 2 moves");
  const roles = () =>
    page
      .locator(".role")
      .evaluateAll((all) =>
        all
          .sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x)
          .map((role) => role.textContent.trim()),
      );
  expect(await roles()).toEqual(["spare", "goal", "origin"]);

  await page.getByLabel("Language").selectOption("Python");
  await page.locator("#stack button").first().click();
  await expect(page.locator("#code mark")).toContainText("hanoi(disks - 1, source, spare, goal)");
  expect(await roles()).toEqual(["origin", "spare", "goal"]);

  await page.locator("#tree").getByText("Move 3 disks from B to C").click();
  await expect(page.locator("#step")).toHaveValue("9");
  await expect(page.locator("#tree :focus")).toContainText("Move 3 disks from B to C");
});

test("can stop at each call and return, both ways", async ({ page }) => {
  await visit(page, "disks=2");
  await page.getByLabel("each call and return").check();
  const story = [
    "Move 2 disks from A to C",
    "To move 2 disks from A to C, first move disk 1 from A to B",
    "Move disk 1 from A to B",
    "Return: disk 1 is now on B",
    "Move disk 2 from A to C",
    "To move 2 disks from A to C, finally move disk 1 from B to C",
    "Move disk 1 from B to C",
    "Return: disk 1 is now on C",
    "Return: disks 1-2 are now on C",
  ];
  for (const [key, lines] of [
    ["ArrowRight", story],
    ["ArrowLeft", story.toReversed()],
  ]) {
    for (const line of lines) {
      await expect(page.locator("#headline")).toHaveText(line);
      await page.keyboard.press(key);
    }
  }
});

test("is exact at 64 disks", async ({ page }) => {
  await visit(page, "disks=64");
  await page.locator("#step").fill(String(2n ** 63n + 1n));
  await page.keyboard.press("Enter");
  await expect(page.locator("#headline")).toHaveText("Move disk 1 from B to C");
  await page.getByRole("slider").press("ArrowLeft");
  await expect(page.locator("#headline")).toHaveText("Move disk 64 from A to C");
  await page.getByRole("slider").press("End");
  await expect(page.locator("#step")).toHaveValue("18446744073709551615");
  await page.getByRole("slider").fill("2048");
  await expect(page.locator("#step")).toHaveValue(String(2n ** 63n));
  await expectTowers(page, `/${Array.from({ length: 63 }, (_, below) => 63 - below)}/64`);

  await page.locator("#step").fill(String(2n ** 64n));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("18446744073709551615");
});

test.describe("in motion", () => {
  test.use({ reducedMotion: "no-preference" });

  test("a call that is stepped over glides as one block", async ({ page }) => {
    await page.clock.install({ time: 0 });
    await visit(page);
    await page.clock.pauseAt(600_000);
    await page.keyboard.press("Shift+ArrowRight");
    await page.clock.runFor(550);
    const centres = await page
      .locator("#picture .disk")
      .evaluateAll((disks) => disks.map((disk) => disk.getCTM().e));
    expect(new Set(centres.slice(0, 3)).size).toBe(1);
    expect(centres[0] / centres[3]).toBeCloseTo(2, 0);
    await page.clock.runFor(1000);
    await expectTowers(page, "4/3,2,1/");
    await expect(page.locator("#caption")).toContainText("Moves 1 to 7 of 15");
  });

  test("plays to the end and stops", async ({ page }) => {
    await visit(page, "disks=3");
    await page.getByLabel("Speed").selectOption("16");
    await press(page, "Play the moves");
    await expectTowers(page, "//3,2,1");
    await expect(page.locator("#run")).toHaveAccessibleName("Play the moves");
  });
});
