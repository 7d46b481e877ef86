import { expect, permlog, test } from "./support/page";

test("each example of the first screen gives the command's answer", async ({ app, page }) => {
  const examples = await page.getByRole("region", { name: "Examples" }).getByRole("button").all();
  expect(examples.length).toBeGreaterThan(3);
  for (const [at, example] of examples.entries()) {
    await example.click();
    const expected = permlog("eval", await example.locator("code").innerText());
    await app.expectPrinted(expected.split("\n"), app.cell(at + 1));
  }
});

test("pasted LaTeX is read", async ({ app, page }) => {
  const latex = "\\sigma := \\begin{pmatrix} 1 & 2 & 3 \\\\\n 2 & 3 & 1 \\end{pmatrix}";
  await page.evaluate((text) => navigator.clipboard.writeText(text), latex);
  await page.keyboard.press("ControlOrMeta+V");
  await page.keyboard.press("Enter");
  await app.expectPrinted(["(1 3 2)"], await app.run("$\\sigma^{-1}$"));
});

test("the working is typeset, for a yes and for a no", async ({ app }) => {
  const product = await app.run("(1 2 3)(3 4)");
  await app.button("Show working", product).click();
  await expect(product.locator(".step").first()).toContainText("follow each point through");
  await expect(product.locator(".step annotation").nth(2)).toHaveText("2 \\to 3 \\to 4");
  expect(await app.copied("Copy the working as LaTeX")).toBe(
    permlog("eval", "--explain", "--format", "latex", "(1 2 3)(3 4)"),
  );
  const no = await app.run("(1 2) in A4");
  await app.button("Show working", no).click();
  await expect(no.locator(".working")).toContainText("odd");
});

test("the working and the mark see the definitions as they stood", async ({ app }) => {
  const cell = await app.run("a := (1 2 3)\norder(a)\na := (1 2)");
  await app.button("Show working", cell).click();
  await expect(cell.locator(".conclusion annotation")).toHaveText("3");
  await app.expectPrinted(["2"], await app.run("order(a)"));
});

test("an answer is marked, with the likely slip, and can be hidden until then", async ({ app, page }) => {
  await page.getByLabel("Hide answers").check();
  const cell = await app.run("(1 2 3)(3 4)");
  await expect(cell.locator(".answer")).toBeHidden();
  await app.button("Check my answer").click();
  for (const [answer, verdict] of [
    ["(3 4 2 1)", "Wrong: that is the inverse"],
    ["(1 2", "never closed"],
    ["$(2\\,4\\,3\\,1)$", "Correct"],
  ] as const) {
    await page.getByLabel("Your answer").fill(answer);
    await page.keyboard.press("Enter");
    await expect(cell.getByRole("status")).toContainText(verdict);
  }
  await page.getByLabel("Your answer").fill("(1 2)");
  await page.keyboard.press("Enter");
  await expect(cell.getByText("the answer is (1 2 4 3)")).toHaveCount(1);
  expect(await cell.getByRole("status").innerText()).not.toContain("(1 2 4 3)");
  await page.reload();
  await app.button("Show the answer").click();
  await expect(cell.locator(".answer")).toBeVisible();
});

test("an answer is copied as the command's LaTeX", async ({ app }) => {
  const question = "left_cosets(S3, <(1 2)>)";
  await app.run(question);
  expect(await app.copied("Copy as LaTeX")).toBe(permlog("eval", "--format", "latex", question));
});
