import { expect, test } from "./support/page";

test("Enter gives a typeset answer, and a new cell", async ({ app, page }) => {
  await page.keyboard.type("a := (1 2 3)\norder(a^2) * 2\n");
  await app.expectPrinted(["6"]);
  await expect(app.cell(2).locator(".katex math")).toHaveCount(1);
  await expect(app.cell(3).getByRole("textbox")).toBeFocused();
});

test("an unfinished line goes on", async ({ app, page }) => {
  await page.keyboard.type("X in S3,\norder(X) = 3\n2 3 1\n1 2 3\n");
  await app.expectPrinted(["X = (1 2 3)", "X = (1 3 2)", "(1 3 2)"]);
});

test("cells are coloured, and complete and describe names", async ({ app, page }) => {
  await app.run("my_swap := (1 2) % a note");
  await expect(app.cell(1).locator(".token-comment")).toHaveText("% a note");
  await expect(app.cell(1).locator(".token-number")).toHaveText(["1", "2"]);
  for (const [typed, offered] of [
    ["centraliz", "centralizer"],
    ["(S3, my_s", "my_swap"],
  ] as const) {
    await page.keyboard.type(typed);
    await expect(page.getByRole("option").first()).toContainText(offered);
    // A list that has only just opened ignores keys.
    await page.waitForTimeout(200);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.type(")\n");
  await app.expectPrinted(["<(1 2)>"]);
  await app.cell(2).locator(".token-call").hover();
  await expect(page.locator(".builtin-card")).toContainText("centralizer(+Group");
});

test("Help finds a built-in, and runs its example", async ({ app, page }) => {
  await app.button("Help").click();
  await page.getByRole("searchbox").fill("left coset");
  await app.button("left_coset((2 3), <(1 2)>)").click();
  await app.expectPrinted(["[(2 3), (1 2 3)]"]);
});

test("an error is underlined where it is, after any characters", async ({ app }) => {
  const cell = await app.run("% 🙂 é\nordr((1 2)) + 1");
  await expect(cell.locator(".cm-lintRange-error")).toHaveText("ordr");
  await expect(cell.locator(".remark")).toContainText("(line 2)did you mean order?");
  await app.expectPrinted([]);
  await app.run("half(X, Y) :- Y is X / 0");
  await expect((await app.run("half(1, Y)")).locator(".remark")).toContainText("it arose at Y is X / 0");
});

test("answers come on demand", async ({ app }) => {
  const cell = await app.run("between(1, inf, X)");
  await expect(cell.locator(".answer")).toHaveCount(10);
  const random = await app.printed(await app.run("random_element(S20)"));
  await app.button("More answers").click();
  await app.expectPrinted([...Array.from({ length: 40 }, (_, at) => `X = ${at + 1}`), ...random]);
  await expect(app.button("More answers")).toBeFocused();
});

test("an edit leaves no stale answer, and no stale definition", async ({ app, page }) => {
  for (const text of ["2 + 2", "a := (1 2 3)", "assertz(seen(1))", "order(a)", "count(seen(_))"]) await app.run(text);
  await app.cell(2).getByRole("textbox").fill("a := (1 2)");
  await app.expectPrinted(["4"]);
  await page.keyboard.press("Enter");
  await app.expectPrinted(["4", "true", "2", "1"]);
  await app.button("Delete the cell", app.cell(2)).click();
  await expect(app.cell(3).locator(".remark.error")).toBeVisible();
  await app.button("Undo").click();
  await app.expectPrinted(["4", "true", "2", "1"]);
  await app.button("Move up", app.cell(4)).click();
  await app.expectPrinted(["4", "2", "true", "1"]);
});

test("each of several deletions can be undone", async ({ app }) => {
  for (const text of ["1", "2", "3"]) await app.run(text);
  await app.button("Delete the cell", app.cell(1)).dblclick();
  await app.expectPrinted(["3"]);
  for (const lines of [
    ["2", "3"],
    ["1", "2", "3"],
  ]) {
    await app.button("Undo").click();
    await app.expectPrinted(lines);
  }
});

test("Enter within a corrected cell runs it, stays there, and leaves no list open", async ({ app, page }) => {
  await app.run("sigma := (1 2)");
  await page.keyboard.type("order(sigma)\nsigma\n");
  await app.cell(2).getByRole("textbox").focus();
  for (let left = 0; left < "sigma)".length; left++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("\n(3 4 5)*\n");
  await app.expectPrinted(["6", "(1 2)"]);
  await expect(app.cell(2).getByRole("textbox")).toBeFocused();
  await expect(page.getByRole("listbox")).toHaveCount(0);
});

test("the order of products is in view, and one click changes it", async ({ app, page }) => {
  await app.run("p := (1 2)(2 3)");
  await app.run("p");
  await app.run("X in S4");
  await app.run("X in S4");
  await expect(page.getByLabel("Left first")).toBeChecked();
  await expect(page.getByLabel("Right first")).toBeInViewport();
  await page.getByLabel("Right first").click();
  await app.expectPrinted(["(1 2 3)"], app.cell(2));
  await app.settled();
  await expect(await app.run(":- product_order(left_to_right).", "program")).toContainText(
    "the left factor acts first",
  );
  await app.expectPrinted(["(1 3 2)"], await app.run("(1 2)(2 3)"));
});

test("Stop ends endless work, and keeps each definition and answer", async ({ app }) => {
  await app.run("likes(ann, tea).\nlikes(bob, tea).", "program");
  await app.run("retract(likes(bob, _)), nb_setval(k, 7)");
  const cell = await app.enter("a := (1 2 3)\nX = 1 ; repeat, write(x), fail");
  await expect(cell.locator(".output")).toContainText("the rest of the output is left out");
  await app.button("Show working", app.cell(2)).click();
  await expect(app.cell(2).locator(".panel").first()).toContainText("no steps");
  await app.button("Stop").click();
  await expect(app.button("Copy as LaTeX", cell)).toBeVisible();
  await expect(cell.locator(".remark.limit")).toContainText("stopped");
  await expect(app.button("Stop")).toBeHidden();
  expect((await app.printed(cell))[0]).toBe("X = 1");
  await app.expectPrinted(["Who = ann, K = 7, N = 3"], await app.run("likes(Who, tea), nb_getval(k, K), N = order(a)"));
});

test("editing a cell that is running ends its work", async ({ app, page }) => {
  const cell = await app.enter("repeat, fail");
  await expect(app.button("Stop")).toBeVisible();
  await cell.getByRole("textbox").fill("1 + 1");
  await page.keyboard.press("Enter");
  await app.expectPrinted(["2"]);
});

for (const [limit, text] of Object.entries({
  "a list too long": "elements(S14)",
  "endless recursion": "down(N) :- M is N + 1, down(M), M > 0\ndown(0)",
  "endless facts": "numlist(1, 50000, _L), repeat, assertz(big(_L)), fail",
  "a term too deep": "nest(0, x) :- !\nnest(N, f(T, y)) :- M is N - 1, nest(M, T)\nnest(200000, T)",
})) {
  test(`${limit} is a message, and the page goes on`, async ({ app }) => {
    await app.run("a := (1 2 3)");
    const cell = await app.run(text);
    await expect(cell.locator(".remark.limit")).toContainText(/memory|deeply/);
    await app.expectPrinted([], cell);
    await app.expectPrinted(["3"], await app.run("order(a)"));
  });
}

test("facts typed as a question become a program at a click", async ({ app }) => {
  await app.run("parent(tom, bob).\nparent(bob, ann).");
  await app.button("These are facts: run the cell as a program").click();
  await app.run("parent(ann, eve).", "program");
  await app.expectPrinted(["X = tom", "X = bob", "X = ann"], await app.run("parent(X, _)"));
});

test("a long answer waits to be asked for", async ({ app }) => {
  const cell = await app.run("elements(S7)");
  await expect(cell.locator(".answer")).not.toContainText("(1 7)(2 6)(3 5)]");
  await app.button("Show it all").click();
  await expect(cell.locator(".answer")).toContainText("(1 7)(2 6)(3 5)]");
});
