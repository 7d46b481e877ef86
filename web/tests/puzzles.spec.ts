import { expect, permlog, test, type App } from "./support/page";

async function open(app: App, puzzle: string) {
  await app.tab("Puzzles");
  await app.tab(puzzle);
  const panel = app.page.getByRole("tabpanel", { name: puzzle });
  const position = panel.getByLabel("Position or scramble");
  await expect(position).not.toHaveValue("");
  const press = (name: string | RegExp) => panel.getByRole("button", { name, exact: true }).first().click();
  const set = async (text: string) => {
    await position.fill(text);
    await position.press("Enter");
  };
  const stepToTheEnd = async () => {
    await expect(panel.locator(".moves li").first()).toBeVisible();
    for (let left = await panel.locator(".moves li").count(); left > 0; left--) await press("Next step");
  };
  return { panel, position, press, set, stepToTheEnd, verdict: panel.locator(".verdict") };
}

test("Lights Out: press, set up a board, and follow the presses and the chase", async ({ app }) => {
  const { panel, position, press, verdict } = await open(app, "Lights Out");
  await panel.getByLabel("Rows").selectOption("3");
  await panel.getByLabel("Columns").selectOption("3");
  await expect(position).toHaveValue("111/111/111");
  await press("Row 2, column 2: on");
  await expect(position).toHaveValue("101/000/101");
  await press("All off");
  await panel.getByLabel("Set up a board").click();
  await press("Row 1, column 1: off");
  await press("Row 1, column 2: off");
  await press("Solve");
  await expect(panel.locator(".query")).toHaveText('solve(lights(3, 3), "110/000/000")');
  await expect(panel.getByRole("button", { name: /press it$/ })).toHaveCount(5);
  await expect(panel.locator(".moves li").nth(1)).toContainText("row 1 shows 011, so press r2c2 r2c3");
  await press("Next step");
  await expect(position).toHaveValue("011/101/000");
  await panel.getByLabel("Press", { exact: true }).click();
  for (const cell of ["Row 2, column 2", "Row 2, column 3", "Row 3, column 3"])
    await press(new RegExp(`${cell}.*press it`));
  await expect(verdict).toContainText("Solved");
});

test("Lights Out: a board with no solution gets the reason", async ({ app }) => {
  const { press, set, verdict } = await open(app, "Lights Out");
  await set("10000/00000/00000/00000/00000");
  await press("Solve");
  await expect(verdict).toContainText(/No moves can do it: .* quiet pattern/);
  await set("12");
  await expect(verdict).toContainText("Error");
});

for (const [name, size] of [
  ["2x2x2", 2],
  ["3x3x3", 3],
] as const) {
  const solved = [..."WRGYOB"].map((letter) => letter.repeat(size ** 2)).join(" ");

  test(`${name}: turn it, step through the solution, and send the query`, async ({ app }) => {
    const { panel, position, press, stepToTheEnd, verdict } = await open(app, name);
    for (const turn of ["R", "U'", "F2"]) await press(turn);
    const scrambled = permlog("eval", `apply(cube${size}, "${solved}", "R U' F2")`);
    await expect(position).toHaveValue(JSON.parse(scrambled) as string);
    await press("Solve");
    await expect(verdict).toHaveText("3 moves, the fewest possible.");
    await stepToTheEnd();
    await expect(position).toHaveValue(solved);
    await press("Back to the start");
    await expect(position).not.toHaveValue(solved);
    await press("Play");
    await expect(position).toHaveValue(solved);
    await expect(panel.locator(".query")).toHaveText(`solve(cube${size}, ${scrambled})`);
    await press("Send to the worksheet");
    await app.expectPrinted([`"F2 U R'"`]);
  });

  test(`${name}: paint it, and get the reason why it cannot be solved`, async ({ app, page }) => {
    const { panel, position, press, set, stepToTheEnd, verdict } = await open(app, name);
    const paint = async (colour: string, sticker: string) => {
      await panel.getByRole("radio", { name: colour }).click();
      await press(new RegExp(sticker));
    };
    await paint("green", `Up face, row ${size}, column ${size}`);
    await press("Solve");
    await expect(verdict).toContainText("wrong colour counts");
    await paint("white", "Right face, row 1, column 1");
    await paint("red", `Front face, row 1, column ${size}`);
    await press("Solve");
    await expect(verdict).toContainText("twisted");
    const painted = await position.inputValue();
    await page.reload();
    await open(app, name);
    await expect(position).toHaveValue(painted);
    await set("(1 2)");
    await expect(verdict).toContainText("a cube takes the letters");
    await press("Clear");
    await press("R");
    await expect(panel.locator(".query")).toContainText('"R"');
    await expect(page.locator("body")).not.toHaveClass("busy");
    await expect(verdict).toBeEmpty();
    await press("Solve");
    await expect(verdict).toContainText("still to paint");
    const real = JSON.parse(permlog("eval", `apply(cube${size}, "${solved}", "R U2 F' R U F")`)) as string;
    await panel.getByRole("button", { name: "Up face, row 1, column 1" }).focus();
    await page.keyboard.type(real.replaceAll(" ", "").toLowerCase());
    await expect(position).toHaveValue(real);
    await press("Solve");
    await stepToTheEnd();
    await expect(position).toHaveValue(solved);
  });
}

test("3x3x3: a random state is solved, and not called shortest", async ({ app }) => {
  const { position, press, stepToTheEnd, verdict } = await open(app, "3x3x3");
  const solved = await position.inputValue();
  await press("Scramble");
  await press("Solve");
  await expect(verdict).toContainText("not proved to be the shortest");
  await expect(verdict).not.toContainText("fewest possible");
  await stepToTheEnd();
  await expect(position).toHaveValue(solved);
});

test("the corner-twisting cube shows its cycles, and finds a sequence", async ({ app }) => {
  const { panel, press, stepToTheEnd, verdict } = await open(app, "Corner twists");
  await press(/twist r0/);
  await expect(panel.locator(".cycles")).toHaveText("(1 4 2)(d l f)");
  await expect(panel.getByRole("button", { name: /Corner 1 ?, twist r4/ })).toBeVisible();
  await expect(panel.getByRole("group", { name: "Faces" })).toContainText("Face d at l");
  await press("Find");
  await expect(verdict).toHaveText("7 moves, the fewest possible.");
  await expect(panel.locator(".query")).toHaveText("word(corner_twisty, (b d f))");
  await stepToTheEnd();
  await expect(panel.locator(".cycles")).toHaveText("(b d f)");
  await panel.getByLabel("Find twists that make").fill("(0 1)");
  await press("Find");
  await expect(verdict).toContainText(/No moves can do it: .*orbit/);
});

test("the sliding puzzle slides, solves, and explains a wrong parity", async ({ app }) => {
  const { panel, position, press, set, stepToTheEnd, verdict } = await open(app, "Sliding");
  await press(/^Tile 1,/);
  await press(/^Tile 7,/);
  await expect(position).toHaveValue("1 2 3/4 5 6/0 7 8");
  await panel.getByLabel("Size").selectOption("4 × 4");
  await set("1 2 3 4/5 6 0 8/9 10 7 11/13 14 15 12");
  await press("Solve");
  await stepToTheEnd();
  await expect(position).toHaveValue("1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0");
  await set("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0");
  await press("Solve");
  await expect(verdict).toContainText("wrong parity");
});
