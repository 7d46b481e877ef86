// Puts the page together: a bar at the top, and a tab each for the worksheet, groups and puzzles.

import { Engine } from "./engine/client";
import type { Order } from "./engine/protocol";
import { warmUp } from "./engine/warm-up";
import { GroupsPage } from "./groups/page";
import { showHelp } from "./help";
import { puzzlesPage } from "./puzzles/page";
import "./styles/base.css";
import "./styles/pictures.css";
import "./styles/puzzles.css";
import "./styles/worksheet.css";
import { choice, once, stopButton, tabs } from "./ui/controls";
import { button, h } from "./ui/dom";
import { liveRegions } from "./ui/messages";
import { WorksheetPage } from "./worksheet/page";

/** Quicker work would only make the Stop button flicker. */
const STOP_DELAY_MS = 150;

// Each tab has an engine of its own, so that long work in one does not hold up another.
const busy = new Set<string>();
let stopTimer: number | undefined;
const watching =
  (name: string) =>
  (isBusy: boolean): void => {
    if (isBusy) busy.add(name);
    else busy.delete(name);
    document.body.classList.toggle("busy", busy.size > 0);
    if (busy.size === 0) {
      clearTimeout(stopTimer);
      [stop.hidden, stopTimer] = [true, undefined];
    } else {
      stopTimer ??= window.setTimeout(() => (stop.hidden = false), STOP_DELAY_MS);
    }
  };

const stop = stopButton(() => {
  [worksheet, groups.engine, puzzleEngine].forEach((each) => each.stop());
  sections.list.querySelector<HTMLElement>("[aria-selected=true]")?.focus();
});

const order = choice<Order>(
  "Which factor of a product acts first",
  [
    ["left_to_right", "Left first"],
    ["right_to_left", "Right first"],
  ],
  (chosen) => void worksheet.setOrder(chosen).then(() => groups.element.checkVisibility() && groups.refresh()),
);

const sheetPage = new WorksheetPage({
  busy: watching("worksheet"),
  opened: (sheet) => {
    order.set(sheet.order ?? "left_to_right");
    sections.show(0);
  },
});
const { worksheet } = sheetPage;
const groups = new GroupsPage(() => worksheet.contextAt(), watching("groups"));
const puzzleEngine = new Engine(watching("puzzles"));

function ask(question: string): void {
  sections.show(0);
  worksheet.ask(question);
}

const sections = tabs("Sections", [
  ["Worksheet", () => sheetPage.element],
  [
    "Groups",
    () => {
      groups.refresh();
      return groups.element;
    },
  ],
  ["Puzzles", once(() => puzzlesPage({ engine: puzzleEngine, sendToWorksheet: ask }))],
]);

// The worksheet's engine may be busy for ever with what was saved.
const records = new Engine();
const builtins = records.request("builtins", {}).catch(() => []);
void builtins.then(async (all) => {
  worksheet.vocabulary.builtins = all;
  await warmUp(records);
  records.retire();
});

const help = button("Help", async () => showHelp(await builtins, ask));
const products = h("div", { class: "products" }, h("span", { class: "hint" }, "Products"), order.element);
order.set(worksheet.order ?? "left_to_right");
document.body.append(
  h("header", {}, h("div", { class: "bar" }, h("h1", {}, "permlog"), sections.list, products, help)),
  h("main", {}, ...sections.panels, stop, ...liveRegions),
);
if (worksheet.cells.length === 0 && matchMedia("(pointer: fine)").matches) worksheet.focus();
