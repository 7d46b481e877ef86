import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { ROOT } from "./support/browser";
import { expect, permlog, test, type App } from "./support/page";

const texts = (app: App) => app.page.locator(".cm-content:not(:has(.cm-placeholder))");
const fixture = (name: string) => readFileSync(join(ROOT, "web/tests/version-1", name), "utf8");
const fragmentOf = (json: string) => `#worksheet=${deflateSync(json).toString("base64url")}`;

async function savedNames(app: App) {
  await app.button("Open").click();
  const names = await app.page.locator(".sheet-list .name > span:first-child").allInnerTexts();
  await app.page.keyboard.press("Escape");
  return names.sort();
}

test("what is typed is there after a reload, run or not", async ({ app, page }) => {
  await page.getByLabel("Right first").click();
  await app.run("(1 2)(2 3)");
  await page.keyboard.type("1 + 2");
  await page.reload();
  await expect(texts(app)).toHaveText(["(1 2)(2 3)", "1 + 2"]);
  await expect(page.getByLabel("Right first")).toBeChecked();
  await app.expectPrinted(["(1 2 3)", "3"]);
});

test("two tabs do not overwrite each other", async ({ app, page }) => {
  await page.getByLabel("Title").fill("Sheet");
  await app.run("1");
  const other = await app.inNewTab();
  await other.run("2");
  // The first tab edits without having been looked at, and so has not caught up.
  await app.run("3");
  await expect(page.getByText("Another tab has changed this worksheet")).toBeVisible();
  await Promise.all([page.reload(), other.page.reload()]);
  await app.expectPrinted(["1", "3"]);
  await other.expectPrinted(["1", "2"]);
  expect(await savedNames(app)).toEqual(["Sheet", "Sheet (copy)"]);
});

test("a tab that is looked at again catches up", async ({ app, page }) => {
  await app.run("1");
  await (await app.inNewTab()).run("2");
  await expect(async () => {
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    expect(await app.printed()).toEqual(["1", "2"]);
  }).toPass();
  expect(await savedNames(app)).toEqual(["1"]);
});

test("worksheets are kept apart, and a deleted one can be had back", async ({ app, page }) => {
  await app.run("11");
  await app.button("New").click();
  await app.run("22");
  await app.button("Open").click();
  await app.button("Delete 11").click();
  await app.button("Undo").click();
  await page.getByRole("button", { name: /^11 1 cell/ }).click();
  await app.expectPrinted(["11"]);
  expect(await savedNames(app)).toEqual(["11", "22"]);
});

test("full storage is said, and the worksheet still downloads", async ({ app, page }) => {
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size > 0;) {
      try {
        localStorage.setItem(`filler${key++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await app.run("1 + 1");
  await expect(page.getByRole("alert")).toContainText("will not save");
  expect((await app.download("Download")).text).toContain("?- 1 + 1.");
});

test("a download answers alike under `permlog run`, and opens as it was", async ({ app, page }) => {
  await page.getByLabel("Title").fill("Sheet 3: cosets");
  await page.getByLabel("Right first").click();
  const cells = [
    ["a := (1 2)(2 3) % by hand\na", "question"],
    [":- op(700, xfx, likes).\nann likes tea.\n?- X likes tea.\nbob likes tea % no full stop", "program"],
    ["eve likes X :- X = tea", "question"],
    ["fine. /* never closed", "program"],
    ["Who likes tea", "question"],
    ["$|\\langle (1\\,2), a \\rangle|$", "question"],
    ['format("~w~n", [a]), (1 2) in A3', "question"],
    ["%% program\n1 2 3\n2 3 1", "question"],
  ] as const;
  for (const [text, kind] of cells) await app.run(text, kind);
  const lines = await app.printed();
  expect(lines).toEqual(["(1 2 3)", "X = ann", "Who = ann", "Who = bob", "Who = eve", "6", "a", "false", "(1 2 3)"]);
  const { name, path, text } = await app.download("Download");
  expect(name).toBe("Sheet-3-cosets.plg");
  expect(permlog("run", path).split("\n")).toEqual(lines);
  await app.button("New").click();
  await app.openFile(name, text);
  await app.expectPrinted(lines);
  await expect(page.getByLabel("Title")).toHaveValue("Sheet 3: cosets");
  await expect(app.cell(1).locator(".cm-line")).toHaveText(["a := (1 2)(2 3) % by hand", "a"]);
  await expect(page.locator(".cell")).toHaveCount(cells.length + 1);
});

test("a download does not wait for work that never ends", async ({ app }) => {
  await app.enter("repeat, fail");
  expect((await app.download("Download")).text).toContain("?- repeat, fail.");
});

test("the project's scripts open, and answer as the command does", async ({ app }) => {
  const names = readdirSync(join(ROOT, "examples")).filter((name) =>
    /^(problem_set|lights_out|folds)\.plg$/.test(name),
  );
  expect(names).toHaveLength(3);
  for (const name of names) {
    const path = join(ROOT, "examples", name);
    await app.openFile(name, readFileSync(path));
    await expect(app.page.getByLabel("Title")).toHaveValue(name.replace(".plg", ""));
    await app.settled();
    expect((await app.printed()).join("\n")).toBe(permlog("run", path));
  }
});

test("a script that starts with #! keeps its working, and downloads", async ({ app }) => {
  await app.openFile("run.plg", "#!/usr/bin/env -S permlog run\n?- order(S3).\n");
  await app.button("Show working").click();
  await expect(app.page.locator(".conclusion annotation")).toHaveText("6");
  expect(permlog("run", (await app.download("Download")).path)).toBe("6");
});

test("a Prolog file opens however it was saved, and a bad one changes nothing", async ({ app, page }) => {
  const text = ":- initialization(main).\nmain :- writeln('café').\n";
  const crlf = text.replaceAll("\n", "\r\n");
  for (const [name, content] of Object.entries({
    plain: text,
    marked: `\uFEFF${crlf}`,
    wide: Buffer.from(`\uFEFF${crlf}`, "utf16le"),
  })) {
    await app.openFile(`${name}.pl`, content);
    await expect(page.getByLabel("Title")).toHaveValue(name);
    await app.expectPrinted(["café"]);
  }
  await app.openFile("old.pl", Buffer.from(text, "latin1"));
  await expect(page.locator(".notice")).toContainText("old.pl is not in UTF-8");
  await app.openFile("plain.pl", text);
  await app.openFile("photo.pl", Buffer.from([0x89, 0x50, 0, 0, 1]));
  await expect(page.getByText("Could not open photo.pl: it is not a text file.")).toBeVisible();
  await app.expectPrinted(["café"]);
});

test("a link opens beside the reader's own work", async ({ app, page }) => {
  await app.run("order(S4) % ü 🙂");
  const link = await app.copied("Share");
  await app.cell(1).getByRole("textbox").fill("order(S5)");
  await page.goto(link);
  await app.expectPrinted(["24"]);
  await app.run("2");
  await page.reload();
  await app.expectPrinted(["24", "2"]);
  expect(await savedNames(app)).toEqual(["order(S4) % ü 🙂", "order(S5)"]);
  await (await app.inNewTab(link)).expectPrinted(["24"]);
});

test("a link that cannot be read says why, and changes nothing", async ({ app, page, baseURL }) => {
  await app.run("7");
  for (const [fragment, reason] of [
    [fixture("link.txt").slice(0, 60), "cut short"],
    [fragmentOf('{"version":2}'), "newer permlog"],
    [fragmentOf('{"version":1,"cells":[null]}'), "not a worksheet"],
    [fragmentOf(" ".repeat(9_000_000)), "too long"],
  ] as const) {
    await page.goto(baseURL + fragment);
    await expect(page.locator(".notice")).toContainText(reason);
  }
  await app.expectPrinted(["7"]);
});

test("text from a link stays text", async ({ app, page, baseURL }) => {
  const markup = "<img src=x onerror=alert(1)></script><b>";
  const cells = [
    `write('${markup}'), X = "${markup}"`,
    `('${markup}' b)`,
    `'${markup}'(1)`,
    'X = "\\\\href{https://example.com}{x} $ \\\\includegraphics{x}"',
  ].map((text) => ({ kind: "question", text }));
  await page.goto(baseURL + fragmentOf(JSON.stringify({ version: 1, title: `${markup}\nhalt.`, order: null, cells })));
  await expect(app.cell(1).locator(".output")).toHaveText(markup);
  await app.settled();
  await app.button("Show working", app.cell(2)).click();
  await app.button("Draw").click();
  await expect(app.cell(2).getByRole("img")).toHaveAttribute("alt", `('${markup}' b)`);
  await expect(app.cell(3).locator(".remark").first()).toContainText(markup);
  expect((await app.download("Download")).text).not.toContain("\nhalt.");
  await app.button("Open").click();
  await expect(page.locator(".sheet-list")).toContainText(markup);
  await expect(page.locator("b, a, img:not(.picture img, .cm-widgetBuffer)")).toHaveCount(0);
});

test("what version 1 stored, shared and downloaded still opens", async ({ app, page, baseURL }) => {
  const lines = ["(1 2 3)", "X = ann"];
  const newer = '{"version":99}';
  await page.evaluate(
    ([stored, newer]) => {
      localStorage.setItem("permlog.worksheet.1-1", stored);
      localStorage.setItem("permlog.worksheet.2-2", newer);
      sessionStorage.clear();
    },
    [fixture("stored.json"), newer] as const,
  );
  await page.reload();
  await app.expectPrinted(lines);
  for (const open of [
    () => page.goto(baseURL + fixture("link.txt").trim()),
    () => app.openFile("a.plg", fixture("download.plg")),
  ]) {
    await app.button("New").click();
    await app.expectPrinted([]);
    await open();
    await app.expectPrinted(lines);
  }
  await app.openFile("resaved.plg", fixture("download.plg").replace("Week 1", "Week 2").replaceAll("\n", "  \r"));
  await expect(page.getByLabel("Title")).toHaveValue("Week 2");
  await expect(page.locator(".kind")).toHaveText(["Program 1", "Question 2", "Question 3", "Question 4"]);
  expect(await page.evaluate(() => localStorage.getItem("permlog.worksheet.2-2"))).toBe(newer);
});
