// What the tests do with the page. Every test also checks that the page makes no request and throws no error.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { ROOT } from "./browser";

export { expect };

export class App {
  constructor(readonly page: Page) {}

  cell(number: number) {
    return this.page.getByRole("group", { name: `Cell ${number}`, exact: true });
  }

  button(name: string, within: Page | Locator = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  tab(name: string) {
    return this.page.getByRole("tab", { name }).click();
  }

  /** Enters text in the last cell, and gives that cell without waiting. */
  async enter(text: string, kind = "question") {
    const cell = this.cell(await this.page.locator(".cell").count());
    if (kind === "program") await cell.locator(".kind").click();
    await cell.getByRole("textbox").first().fill(text);
    await this.page.keyboard.press("Shift+Enter");
    return cell;
  }

  async run(text: string, kind = "question") {
    const cell = await this.enter(text, kind);
    await expect(cell).toHaveAttribute("data-state", "done", { timeout: 60_000 });
    return cell;
  }

  /** The lines that `permlog run` would print on standard output. */
  printed(within: Page | Locator = this.page) {
    return within
      .locator(".answer, .output")
      .evaluateAll((all) => all.map((each) => each.dataset["text"] ?? each.textContent.replace(/\n$/, "")));
  }

  async expectPrinted(lines: string[], within: Page | Locator = this.page) {
    await expect.poll(() => this.printed(within)).toEqual(lines);
  }

  async settled() {
    await expect(this.page.locator('.cell:is([data-state="waiting"], [data-state="running"])')).toHaveCount(0, {
      timeout: 60_000,
    });
  }

  async download(name: string, within: Page | Locator = this.page) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(name, within).click()]);
    const path = await download.path();
    return { name: download.suggestedFilename(), path, text: readFileSync(path, "utf8") };
  }

  async openFile(name: string, content: string | Buffer) {
    await this.button("Open").click();
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.button("Open a .plg or .pl file").click(),
    ]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  /** Clicks a button, and gives what that copies. */
  async copied(name: string, within: Page | Locator = this.page) {
    await this.page.bringToFront();
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.button(name, within).click();
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await expect.poll(read).not.toBe("");
    return read();
  }

  async inNewTab(url = this.page.url()) {
    const page = await this.page.context().newPage();
    await page.goto(url);
    return new App(page);
  }
}

/** The standard output of the command, as `cargo build` makes it. */
export function permlog(...args: string[]) {
  const { stdout, error } = spawnSync(join(ROOT, "target/debug/permlog"), ["--no-cache", ...args], {
    encoding: "utf8",
  });
  if (error) throw error;
  return stdout.replace(/\n$/, "");
}

export const test = base.extend<{ app: App }>({
  app: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    context.on("request", (request) => {
      const url = request.url();
      if (url.split("#")[0] !== baseURL && !/^(blob|data):/.test(url)) faults.push(`a request for ${url}`);
    });
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.goto(baseURL!);
    await use(new App(page));
    expect(faults).toEqual([]);
  },
});
