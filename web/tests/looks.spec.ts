// Each screen, on a phone and a desktop, light and dark: axe-core finds nothing serious, and nothing sticks out.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import axe from "axe-core";
import { PAGE } from "./support/browser";
import { expect, test } from "./support/page";

async function inspect(page: Page, screen: string) {
  await expect(page.locator("body")).not.toHaveClass("busy");
  await page.evaluate(() => scrollTo(0, 0));
  const { violations } = await page.evaluate<axe.AxeResults>(`${axe.source}; axe.run()`);
  const faults = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
  expect.soft(faults, screen).toEqual([]);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect.soft(width, screen).toBeLessThanOrEqual(page.viewportSize()?.width ?? 0);
}

for (const [device, viewport] of Object.entries({
  phone: { width: 360, height: 740 },
  desktop: { width: 1200, height: 800 },
})) {
  for (const colorScheme of ["light", "dark"] as const) {
    test.describe(`${device}, ${colorScheme}`, () => {
      test.use({ viewport, colorScheme });

      test("every screen passes", async ({ app, page }) => {
        await inspect(page, "the first screen");
        const product = await app.run("(1 2 3)(3 4) % a product");
        for (const name of ["Show working", "Draw", "Check my answer"]) await app.button(name, product).click();
        await page.keyboard.type("(1 2)\n");
        for (const text of ['X in S4, write("so")', "ordr(S3)", "cayley_table(D4)", "elements(S14)"])
          await app.run(text);
        await page.keyboard.type("cos");
        await expect(page.getByRole("option").first()).toBeVisible();
        await inspect(page, "a worksheet");
        for (const name of ["Open", "Help"]) {
          await app.button(name).click();
          await expect(page.getByRole("dialog")).toBeVisible();
          await inspect(page, name);
          await page.keyboard.press("Escape");
        }
        await app.tab("Groups");
        await expect(page.getByRole("img", { name: "The Cayley table" })).toBeVisible();
        await inspect(page, "a group");
        await app.tab("Puzzles");
        for (const puzzle of ["Lights Out", "2x2x2", "3x3x3", "Corner twists", "Sliding"]) {
          await app.tab(puzzle);
          await app.button("Scramble").click();
          await expect(page.locator(".query:visible")).toContainText(/^apply.*[^"]"\)$/);
          await app.button("Solve").click();
          await app.button("Next step").click();
          await inspect(page, puzzle);
        }
      });
    });
  }
}

test("the keyboard alone reaches answers and puzzles, and a screen reader is told", async ({ app, page }) => {
  const tabTo = async (name: string | RegExp, key = "Tab") => {
    const target = page.getByRole("button", { name }).or(page.getByRole("tab", { name })).first();
    for (
      let presses = 0;
      presses < 40 && !(await target.evaluate((each) => each === document.activeElement));
      presses++
    ) {
      await page.keyboard.press(key);
    }
    await expect(target).toBeFocused();
  };
  await page.keyboard.type("order(S4)\n");
  await expect(page.getByRole("status").filter({ hasText: "24" })).toHaveCount(1);
  await tabTo("Show working", "Shift+Tab");
  await page.keyboard.press("Enter");
  await expect(app.cell(1).locator(".conclusion")).toBeVisible();
  await tabTo(/^Worksheet/, "Shift+Tab");
  await page.keyboard.press("End");
  await tabTo("Row 1, column 1");
  for (const key of ["ArrowDown", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await expect(page.getByRole("button", { name: "Row 2, column 2: off" })).toBeFocused();
});

test("the page is at most 3 MB gzipped", () => {
  expect(gzipSync(readFileSync(PAGE)).length).toBeLessThan(3_000_000);
});
