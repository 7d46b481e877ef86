// The worksheet's tab: the cells, with saving, files and links round them.

import { remarkOf } from "../engine/client";
import { isLink, linkTo, sheetOfLink } from "../storage/link";
import { scriptOf, sheetOfFile } from "../storage/script";
import { emptySheet, encode, nameOf, type Sheet } from "../storage/sheet";
import { lastOpened, Slot, storedSheets } from "../storage/store";
import { button, h } from "../ui/dom";
import { copy, download } from "../ui/export";
import { notify, remarkView } from "../ui/messages";
import { examples } from "./examples";
import { showSheetList } from "./sheet-list";
import { Worksheet } from "./worksheet";

export interface PageListener {
  progressed: () => void;
  opened: (sheet: Sheet) => void;
}

export class WorksheetPage {
  readonly element: HTMLElement;
  readonly worksheet: Worksheet;
  private slot: Slot;
  private readonly title = h("input", { class: "title", "aria-label": "Title", placeholder: "Untitled worksheet" });
  private readonly hiding = h("input", { type: "checkbox" });
  private readonly file = h("input", { type: "file", accept: ".plg,.pl,.prolog,.txt", hidden: true });
  private readonly examples = examples((question) => this.worksheet.ask(question));
  private readonly unsaved = remarkView({
    level: "warning",
    message: "this browser will not save the worksheet: its storage is full or turned off",
    help: "use Download to keep your work",
  });

  constructor(private readonly listener: PageListener) {
    this.worksheet = new Worksheet({ changed: () => this.save(), progressed: listener.progressed });
    const toolbar = h(
      "div",
      { class: "toolbar" },
      this.title,
      h("label", { class: "tick" }, this.hiding, "Hide answers"),
      h(
        "div",
        { class: "row" },
        button("New", () => this.openNew()),
        button("Open", () => this.chooseSheet()),
        button("Download", () => this.attempt("download the worksheet", () => this.download())),
        button("Share", () => this.attempt("share the worksheet", () => this.share())),
      ),
      this.file,
    );
    this.unsaved.hidden = true;
    this.unsaved.role = "alert";
    this.element = h("div", {}, toolbar, this.unsaved, this.examples, this.worksheet.element);
    this.hiding.addEventListener("change", () => {
      this.element.classList.toggle("hiding", this.hiding.checked);
      this.save();
    });
    this.title.addEventListener("input", () => this.save());
    this.file.addEventListener("change", () => void this.openFile());
    addEventListener("hashchange", () => void this.openLink());
    addEventListener("focus", () => this.catchUp());
    addEventListener("beforeunload", (event) => this.unsaved.hidden || event.preventDefault());
    const last = lastOpened();
    this.slot = new Slot(last?.key);
    this.show(last?.sheet ?? emptySheet());
    void this.openLink();
  }

  private get sheet(): Sheet {
    const { order, cells } = this.worksheet;
    return { title: this.title.value, order, hidesAnswers: this.hiding.checked, cells };
  }

  private show(sheet: Sheet): void {
    this.title.value = sheet.title;
    this.hiding.checked = this.element.classList.toggle("hiding", sheet.hidesAnswers);
    this.examples.hidden = sheet.cells.length > 0;
    this.worksheet.load(sheet.order, sheet.cells);
  }

  /** Whatever is opened gets a place of its own, so that it replaces nothing. */
  private open(sheet: Sheet, key?: string): boolean {
    if (!this.unsaved.hidden && !confirm("This worksheet could not be saved. Leave it all the same?")) return false;
    this.slot = new Slot(key);
    this.unsaved.hidden = true;
    this.show(sheet);
    if (!key) this.save();
    this.listener.opened(sheet);
    return true;
  }

  private save(): void {
    const { outcome, title } = this.slot.save(this.sheet);
    this.unsaved.hidden = outcome !== "failed";
    if (outcome !== "copied") return;
    this.title.value = title;
    notify("Another tab has changed this worksheet, so this tab now works on a copy. Open lists both.");
  }

  private catchUp(): void {
    const sheet = this.slot.changedElsewhere();
    if (!sheet) return;
    this.show(sheet);
    this.listener.opened(sheet);
  }

  private async attempt(task: string, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      notify(`Could not ${task}: ${remarkOf(error).message}.`);
    }
  }

  private openNew(): void {
    if (this.open({ ...emptySheet(), order: this.worksheet.order })) this.worksheet.focus();
  }

  private chooseSheet(): void {
    showSheetList(
      this.slot.key,
      ({ key }) => {
        // Another tab may have changed it since the list was drawn.
        const sheet = storedSheets().find((stored) => stored.key === key)?.sheet;
        if (sheet) this.open(sheet, key);
      },
      () => this.file.click(),
    );
  }

  private async openFile(): Promise<void> {
    const file = this.file.files?.[0];
    if (!file) return;
    await this.attempt(`open ${file.name}`, async () => {
      const sheet = await sheetOfFile(file);
      const line = sheet.cells.flatMap(({ text }) => text.split("\n")).find((text) => text.includes("\uFFFD"));
      if (!this.open(sheet) || line === undefined) return;
      const cause = `${file.name} is not in UTF-8, so letters were lost, first in “${line.trim().slice(0, 40)}”.`;
      notify(`${cause} Save it as UTF-8, and open it again.`, ["Try again", () => this.file.click()]);
    });
    this.file.value = "";
  }

  private async openLink(): Promise<void> {
    const fragment = location.hash;
    if (!isLink(fragment)) return;
    await this.attempt("open the link", async () => {
      const sheet = await sheetOfLink(fragment);
      const same = storedSheets().find((stored) => stored.sheet && encode(stored.sheet) === encode(sheet));
      const hadWork = storedSheets().length > 0;
      if (!this.open(sheet, same?.key)) return;
      // Reloading must come back to the reader's changes, and not to the link.
      history.replaceState(null, "", location.href.split("#")[0]);
      if (hadWork) notify("The link has opened as a worksheet of its own. Yours are under Open.");
    });
  }

  private async download(): Promise<void> {
    const { sheet } = this;
    download(
      sheet.title ? nameOf(sheet) : "worksheet",
      "plg",
      "text/plain",
      await scriptOf(sheet, this.worksheet.filled),
    );
    if (this.element.querySelector(".more")) {
      notify("A question here has more answers. permlog run prints them all, unless you add --limit 10.");
    }
  }

  private async share(): Promise<void> {
    const remark =
      location.protocol === "file:"
        ? "It leads to a file on this device, so for others use Download."
        : "It holds the whole worksheet as it is now.";
    await copy(await linkTo(this.sheet), "link", remark);
  }
}
