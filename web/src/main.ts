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
import { choice, once, tabs } from "./ui/controls";
import { button, h } from "./ui/dom";
import { liveRegions } from "./ui/messages";
import { stopButton } from "./ui/stop-button";
import { WorksheetPage } from "./worksheet/page";

// The worksheet, the groups and the puzzles have engines of their own, so that none holds up another.
const stop = stopButton(() => {
  worksheet.pause();
  sections.list.querySelector<HTMLElement>("[aria-selected=true]")?.focus();
});

const order = choice<Order>(
  "Which factor of a product acts first",
  [
    ["left_to_right", "Left first"],
    ["right_to_left", "Right first"],
  ],
  (chosen) => worksheet.setOrder(chosen),
);

const sheetPage = new WorksheetPage({
  // The first worksheet is loaded before the other tabs exist.
  progressed: () => queueMicrotask(() => sections.panels[1]?.hidden || groups.refresh()),
  opened: (sheet) => {
    order.set(sheet.order ?? "left_to_right");
    sections.show(0);
  },
});
const { worksheet } = sheetPage;
const groups = new GroupsPage(worksheet);

function ask(question: string): void {
  sections.show(0);
  worksheet.ask(question);
}

const sections = tabs("Sections", [
  ["Worksheet", () => sheetPage.element],
  [
    "Groups",
    () => {
      void worksheet.runWaiting();
      groups.refresh();
      return groups.element;
    },
  ],
  ["Puzzles", once(() => puzzlesPage({ engine: new Engine(), sendToWorksheet: ask }))],
]);

// The worksheet's engine may be busy for ever with what was saved.
const records = new Engine("background");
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
