// Prints the browser's tables of `docs/performance.md`. It needs the page, and a release build of the command.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test, type Browser, type Page } from "@playwright/test";
import { launchOptions, PAGE, PAGE_AS_FILE, ROOT } from "../tests/support/browser";

const RUNS = Number(process.env["RUNS"] ?? 5);
/** How long the page is open before a query is entered. */
const TYPING_MS = 2000;

const QUEENS = [
  "safe(_, [], _) :- true",
  "safe(Q, [R|Rs], D) :- Q =\\= R + D, Q =\\= R - D, E is D + 1, safe(Q, Rs, E)",
  "queens([], Qs, Qs) :- true",
  "queens(Free, Placed, Qs) :- select(Q, Free, Rest), safe(Q, Placed, 1), queens(Rest, [Q|Placed], Qs)",
].join("\n");

const SCRAMBLE = "D2 F' L2 U B2 R D' F2 L U2 B R2 D F' U' L2 B' R U F2 D' L B2 U R'";

/** Each goal gives `A` a value, which must be the same on both sides. */
const WORK: [name: string, goal: string, rules?: string][] = [
  ["count the elements of order 420 in S20", "A = count((X in S20, order(X) = 420))"],
  ["the subgroups of S6", "A = length(subgroups(S6))"],
  ["the order of the 5x5x5 cube's group", "A = order(group(cube5))"],
  ["the classes of C3 wr S7", "A = length(classes(wreath_product(C3, S7)))"],
  ["list the elements of S9", "A = length(elements(S9))"],
  ["10 queens, all answers", "numlist(1, 10, _L), A is count(queens(_L, [], _))", QUEENS],
  ["Lights Out, 300 x 300", 'A = move_count(solve(lights(300, 300), "on"))'],
  ["an optimal 2x2x2 solve", `A = move_count(solve(cube2, "${SCRAMBLE}"))`],
  ["the 2x2x2 distance table", "A = length(distances(cube2))"],
  ["a short 3x3x3 solve", `_S = apply(cube3, "${SCRAMBLE}", ""), solve(cube3, _S, _W), apply(cube3, _S, _W, A)`],
  ["a 15-puzzle", 'A = move_count(solve(sliding(4, 4), "2 5 13 12/1 0 3 15/9 7 14 6/10 11 8 4"))'],
];

async function median(measure: () => Promise<number> | number): Promise<number> {
  const times: number[] = [];
  while (times.length < RUNS) times.push(await measure());
  return times.sort((a, b) => a - b)[RUNS >> 1] ?? NaN;
}

/** A new browser has compiled nothing yet. */
async function inNewBrowser<T>(browser: Browser, use: (page: Page) => Promise<T>): Promise<T> {
  const own = await browser.browserType().launch(launchOptions);
  try {
    return await use(await own.newPage());
  } finally {
    await own.close();
  }
}

test("size and first answer", async ({ browser }) => {
  const bytes = readFileSync(PAGE);
  console.log(
    `| size | ${(bytes.length / 1e6).toFixed(2)} MB, or ${(gzipSync(bytes).length / 1e6).toFixed(2)} MB gzipped |`,
  );
  const first = await median(() =>
    inNewBrowser(browser, async (page) => {
      // The first example is clicked as soon as it exists, and the clock starts with the navigation.
      await page.addInitScript(() => {
        let example: HTMLElement | null = null;
        new MutationObserver(() => {
          if (!example) (example = document.querySelector(".examples button"))?.click();
          if (document.querySelector(".answer .katex"))
            document.documentElement.dataset["at"] ??= String(performance.now());
        }).observe(document, { childList: true, subtree: true });
      });
      await page.goto(PAGE_AS_FILE);
      await expect(page.locator(".answer").first()).toHaveAttribute("data-text", "(1 2 4 3)");
      return Number(await page.locator("html").getAttribute("data-at"));
    }),
  );
  console.log(`| from opening the file to the first typeset answer | ${first.toFixed(0)} ms |`);
});

test("queries beside the command", async ({ browser }) => {
  for (const [name, goal, rules = ""] of WORK) {
    const text = `${rules}\nget_time(_Start), ${goal}, get_time(_End), Ms is 1000 * (_End - _Start)`.trim();
    const answers = new Set<string>();
    const timeIn = (line: string): number => {
      const [, answer = "", time] = /A = (.*), Ms = (.*)/.exec(line) ?? [];
      expect(time, line).toBeDefined();
      answers.add(answer);
      return Number(time);
    };
    const flags = ["--threads", "1", "--no-cache", "--memory", "1024"];
    const native = await median(() =>
      timeIn(
        execFileSync(join(ROOT, "target/release/permlog"), ["eval", ...flags, text], { stdio: "pipe" }).toString(),
      ),
    );
    const again: number[] = [];
    const first = await median(() =>
      inNewBrowser(browser, async (page) => {
        const time = async (): Promise<number> =>
          timeIn((await page.locator(".answer").first().getAttribute("data-text")) ?? "");
        await page.goto(PAGE_AS_FILE);
        await page.waitForTimeout(TYPING_MS);
        await page.getByRole("textbox", { name: "Question 1" }).fill(text);
        await page.keyboard.press("Shift+Enter");
        const cold = await time();
        await page.waitForTimeout(TYPING_MS / 4);
        // A change of order starts a new session, so no table is kept.
        await page.getByLabel("Left first").click();
        again.push(await time());
        return cold;
      }),
    );
    expect(answers.size).toBe(1);
    const columns = [first, await median(() => again.pop() ?? NaN)].map(
      (time) => `${time.toFixed(0)} ms | ${(time / native).toFixed(1)}`,
    );
    console.log(`| ${name} | ${native.toFixed(native < 10 ? 1 : 0)} ms | ${columns.join(" | ")} |`);
  }
});
