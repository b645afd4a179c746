import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { press, test, visit } from "./support.js";

const MODES = {
  async learn(page) {
    await visit(page, "disks=9&step=101");
    for (const summary of await page.locator("summary").all()) await summary.click();
    await page.getByLabel("Pegs, start and goal").click();
  },
  async play(page) {
    await visit(page, "mode=play");
    await press(page, "Hint");
  },
  async check(page) {
    await visit(page, "broken");
    await page.getByRole("button", { name: "Check" }).click();
    await page.getByRole("textbox", { name: "Your moves" }).fill("A -> B\nA -> B\n");
    await expect(page.locator("#verdict")).toBeVisible();
  },
};

for (const [width, colorScheme] of [
  [375, "light"],
  [375, "dark"],
  [1440, "light"],
  [1440, "dark"],
]) {
  test.describe(`${width} pixels wide, ${colorScheme}`, () => {
    test.use({ viewport: { width, height: 900 }, colorScheme });

    for (const [mode, prepare] of Object.entries(MODES)) {
      test(`${mode} fits and has no axe violations`, async ({ page }) => {
        await prepare(page);
        const { violations } = await new AxeBuilder({ page }).analyze();
        expect(
          violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)),
        ).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
          width,
        );
      });
    }
  });
}
