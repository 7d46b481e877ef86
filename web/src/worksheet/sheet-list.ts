// The list of the worksheets that this browser keeps.

import { nameOf } from "../storage/sheet";
import { remove, storedSheets, type Stored } from "../storage/store";
import { button, counted, fill, h } from "../ui/dom";
import { dialog } from "../ui/messages";

export function showSheetList(openKey: string, open: (stored: Stored) => void, openFile: () => void): void {
  const closing = (act: () => void) => (): void => {
    element.close();
    act();
  };
  const row = (stored: Stored): HTMLElement => {
    const { key, sheet, savedAt } = stored;
    if (!sheet) return h("li", { class: "hint" }, "A worksheet that this permlog cannot read. It is left as it is.");
    const when = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const details = h("span", { class: "hint" }, `${counted(sheet.cells.length, "cell")}, ${when}`);
    const name = button(
      [h("span", {}, nameOf(sheet)), details],
      closing(() => open(stored)),
      { class: "plain name" },
    );
    const discard = (): void => {
      const restore = remove(key);
      const undo = button("Undo", () => {
        restore();
        refresh();
        chooseFile.focus();
      });
      fill(item, h("span", { class: "name hint" }, `Deleted ${nameOf(sheet)}.`), undo);
      undo.focus();
    };
    const last =
      key === openKey
        ? h("span", { class: "hint" }, "open now")
        : button("Delete", discard, { "aria-label": `Delete ${nameOf(sheet)}` });
    const item: HTMLElement = h("li", {}, name, last);
    return item;
  };
  const list = h("ul", { class: "sheet-list" });
  const refresh = (): void => {
    const rows = storedSheets().map(row);
    fill(list, ...(rows.length ? rows : [h("li", { class: "hint" }, "None yet. Each is saved as you type.")]));
  };
  refresh();
  const chooseFile = button("Open a .plg or .pl file", closing(openFile), { class: "primary" });
  const element = dialog("Open a worksheet", h("p", {}, chooseFile), h("h3", {}, "Saved in this browser"), list);
}
