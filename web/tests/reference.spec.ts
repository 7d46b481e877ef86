// Each example of the reference, typed into the page. `cargo test` checks that the command prints the same.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./support/browser";
import { expect, test } from "./support/page";

const reference = readFileSync(join(ROOT, "docs/reference.md"), "utf8");
const examples = [...reference.matchAll(/```permlog\n\?- (.*)\n([^]*?)```/g)].map(([, question = "", shown = ""]) => ({
  question,
  shown: shown.replace(/\n$/, ""),
}));
const PARTS = 4;

for (let part = 0; part < PARTS; part++) {
  test(`the reference's examples answer as they do natively, part ${part + 1}`, async ({ app, page }) => {
    test.setTimeout(600_000);
    expect(examples.length).toBeGreaterThan(600);
    const own = examples.filter((_, at) => at % PARTS === part);
    const results = await page.evaluate(
      async (questions) => {
        const until = async (isDone: () => unknown) => {
          while (!isDone()) await new Promise((resolve) => setTimeout(resolve));
        };
        const cell = document.querySelector<HTMLElement>(".cell")!;
        const editor = cell.querySelector<HTMLElement>(".cm-content")!;
        const results = [];
        for (const question of questions) {
          editor.focus();
          editor.dispatchEvent(new KeyboardEvent("keydown", { key: "a", ctrlKey: true, bubbles: true }));
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", question);
          editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
          await until(() => cell.dataset["state"] === "waiting");
          cell.querySelector<HTMLElement>('[aria-label="Run"]')?.click();
          await until(() => cell.dataset["state"] === "done");
          const parts = [...cell.querySelectorAll<HTMLElement>(".answer, .output, .remark.error, .remark.limit")];
          const printed = parts.map((each) => each.dataset["text"] ?? each.textContent.replace(/\n$/, "")).join("\n");
          const working = [...cell.querySelectorAll("button")].filter((each) => each.textContent === "Show working");
          working.forEach((each) => each.click());
          await until(() => !document.body.matches(".busy"));
          results.push({ question, printed, untypeset: cell.querySelector(".untypeset")?.textContent ?? null });
        }
        return results;
      },
      own.map(({ question }) => question),
    );
    await app.settled();
    expect(results).toEqual(own.map(({ question, shown }) => ({ question, printed: shown, untypeset: null })));
  });
}
