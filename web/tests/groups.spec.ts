import { expect, permlog, test } from "./support/page";

test("each picture of a group is saved as the command draws it", async ({ app, page }) => {
  await app.tab("Groups");
  await app.button("A4").click();
  for (const [view, subject, title] of [
    ["Cayley graph", "cayley", "The Cayley graph"],
    ["Subgroups", "lattice", "The subgroups"],
    ["Classes", "classes", "The conjugacy classes"],
    ["Cayley table", "table", "The Cayley table"],
  ] as const) {
    await page.getByRole("radio", { name: view }).click();
    await expect(page.getByRole("img", { name: title })).toHaveJSProperty("complete", true);
    const { name, text } = await app.download("Save as SVG");
    expect(name).toMatch(/\.svg$/);
    expect(text).toBe(permlog("draw", subject, "A4"));
  }
});

test("the table is coloured by a chosen subgroup, in the chosen order", async ({ app, page }) => {
  await app.run("g := <(1 2 3), (1 2)>");
  await page.getByLabel("Right first").click();
  await app.settled();
  await app.tab("Groups");
  await page.getByLabel("A group or a permutation").fill("g");
  await page.keyboard.press("Enter");
  await page.getByLabel("Colour by the cosets of").selectOption("<(1 2)>, order 2");
  await expect(page.getByRole("list", { name: "The text in the picture" })).toContainText("H is not normal");
  expect((await app.download("Save as SVG")).text).toBe(
    permlog("draw", "table", "<(1 2 3), (1 2)>", "--cosets", "<(1 2)>", "--order", "right-to-left"),
  );
});

test("an answer is drawn at a click", async ({ app }) => {
  const product = await app.run("(1 2 3)(3 4)");
  await app.button("Draw", product).click();
  await expect(product.getByRole("img", { name: "(1 2 4 3)" })).toBeVisible();
  await product.getByLabel("Strands").click();
  await expect(product.getByRole("img", { name: "(1 2 3) · (3 4) = (1 2 4 3)" })).toBeVisible();
  expect((await app.download("Save as SVG")).text).toBe(permlog("draw", "product", "(1 2 3)(3 4)"));
  const groups = await app.run("H in normal_subgroups(Q8)");
  await app.button("Draw", groups).click();
  await groups.getByRole("combobox", { name: "Answer" }).selectOption("Q8");
  await expect(groups.getByRole("img", { name: "The Cayley table of Q8" })).toBeVisible();
  const named = await app.run("h := sylow(S4, 2)");
  await app.button("Draw", named).click();
  await expect(named.locator(".size")).toHaveText("order 8");
});

test("a group too large for a picture, and what is no group, get a reason", async ({ app, page }) => {
  await app.tab("Groups");
  const field = page.getByLabel("A group or a permutation");
  await field.fill("S9");
  await field.press("Enter");
  await expect(page.getByRole("img", { name: "The conjugacy classes" })).toBeVisible();
  await page.getByRole("radio", { name: "Cayley table" }).click();
  await expect(page.getByRole("alert")).toContainText("120 elements, and this group has 362880");
  await field.fill("2 + 2");
  await field.press("Enter");
  await expect(page.getByRole("alert")).toContainText("neither a group nor a permutation");
  await expect(page.getByRole("radio", { name: "Cayley table" })).toBeHidden();
});

test("a picture follows the worksheet, and says when that has not finished", async ({ app, page }) => {
  await app.run("g := S3");
  await page.keyboard.type("g := S4");
  await app.tab("Groups");
  await page.getByLabel("A group or a permutation").fill("g");
  await page.keyboard.press("Enter");
  await expect(page.locator(".size")).toHaveText("order 24");
  await app.tab("Worksheet");
  await app.enter("repeat, fail");
  await app.tab("Groups");
  await expect(page.getByText("Cell 3 of the worksheet has not finished")).toBeVisible();
  await app.button("(1 2 3)(3 4 5)").click();
  await page.getByLabel("Right first").click();
  await expect(page.getByRole("img", { name: "(1 2 3 4 5)" })).toBeVisible();
});
