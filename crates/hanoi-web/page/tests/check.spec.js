import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";
import { expectTowers, moves, press, test, visit, words } from "./support.js";

const HANOI = fileURLToPath(new URL("../../../../target/debug/hanoi", import.meta.url));
const listed = (list) => list.map(words).join("\n");

/** The recursion with its second call's pegs in the wrong order. */
function faulty(disks, from = "A", to = "C", via = "B") {
  if (disks === 0) return [];
  return [
    ...faulty(disks - 1, from, via, to),
    { disk: disks, from, to },
    ...faulty(disks - 1, via, from, to),
  ];
}

function commandVerdict(disks, input) {
  try {
    return JSON.parse(execFileSync(HANOI, ["check", String(disks), "--json"], { input }));
  } catch (wrong) {
    return JSON.parse(wrong.stdout);
  }
}

function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

test("diagnoses a wrong paste, marks its line and replays up to it", async ({ page }) => {
  await visit(page, "disks=3&mode=check");
  const text = `My answer:\n${listed(faulty(3))}`;
  await paste(page, text);
  const { diagnosis, line } = commandVerdict(3, text);
  expect(diagnosis.kind).toBe("second-call");
  await expect(page.locator(".diagnosis")).toContainText(diagnosis.message, { ignoreCase: true });
  await expect(page.locator("#verdict .line:has(mark) small")).toHaveText(String(line));
  await expectTowers(page, "3,1/2/");
});

test("gives the command's verdict on any text", async ({ page }) => {
  await visit(page, "disks=3&mode=check");
  const texts = [
    JSON.stringify(moves(3, 0, 2, 1).map(Object.values)),
    `A -> B\nB -> A\n${moves(3)
      .map(({ from, to }) => `${from} -> ${to}`)
      .join("\n")}`,
    listed(moves(3).slice(0, 4)),
    "Déplacer… <u>no</u>\r\nA -> C\r\nA -> C <u>again</u>\r\n",
    "I give up.",
  ];
  for (const text of texts) {
    await page.locator("#answer").fill(text);
    const { verdict, reason } = commandVerdict(3, text);
    await expect(page.locator("#verdict")).toHaveAttribute("data-verdict", verdict);
    await expect(page.locator("#verdict")).toContainText(reason ?? "fewest", { ignoreCase: true });
    await expect(page.locator("u")).toHaveCount(0);
  }
});

test("takes a dropped file in any mode, and a long one in UTF-16", async ({ page }) => {
  await visit(page, "disks=2");
  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "moves.txt"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    listed(moves(2)),
  );
  await expect(page.locator("#verdict")).toHaveAttribute("data-verdict", "optimal");

  await visit(page, "disks=16&mode=check");
  const buffer = Buffer.from(`\ufeff${listed(moves(16))}`, "utf16le");
  await page.locator("#file").setInputFiles({ name: "moves.txt", mimeType: "text/plain", buffer });
  await expect(page.locator("#verdict")).toContainText("65535 moves");
  await press(page, "Back");
  await expect(page.locator("#detail")).toHaveText("Move 65534 of 65535");
});

test("refuses a text past the limit, and keeps the last one", async ({ page }) => {
  await visit(page, "disks=1&mode=check");
  await paste(page, "A -> C");
  await paste(page, "x".repeat(16_000_001));
  await expect(page.getByRole("alert")).toContainText("16 MB");
  await expect(page.locator("#answer")).toHaveValue("A -> C");
});
