// The cells of the open worksheet, and the order in which they run. A cell's answers depend on the cells above it
// and on nothing else, so whatever changes a cell clears those below.

import type { Vocabulary } from "../editor/hints";
import { Engine, newSeed } from "../engine/client";
import type { Cell, Context, Order } from "../engine/protocol";
import { h } from "../ui/dom";
import { notify, speak } from "../ui/messages";
import { CellView, type CellOwner } from "./cell";
import { Run, type Engines, type Plan } from "./run";

export interface WorksheetListener {
  changed: () => void;
  /** A cell has run, or lost its answers. */
  progressed: () => void;
}

const ORDERS = { left_to_right: "left", right_to_left: "right" };

export class Worksheet implements CellOwner {
  readonly element = h("div", { class: "cells" });
  readonly vocabulary: Vocabulary = { builtins: [], names: [] };
  private readonly engines: Engines = { cells: new Engine(), homework: new Engine() };
  order: Order | null = null;
  private views: CellView[] = [];
  /** Counts the passes down the cells, so that an earlier one knows to end. */
  private pass = 0;
  private running: Promise<void> = Promise.resolve();
  /** Each deleted cell with its place, the latest last. */
  private deleted: [index: number, cell: Cell][] = [];

  constructor(private readonly listener: WorksheetListener) {}

  /** The number of the first cell whose definitions are not all made, if any. */
  get firstUnfinished(): number | undefined {
    return this.views.findIndex((view) => !view.isBlank && !view.run?.outcome) + 1 || undefined;
  }

  /** Each cell that has text, with the context that it runs in. */
  get filled(): [Cell, Context][] {
    return this.views.filter((view) => !view.isBlank).map((view) => [view.cell, this.contextAt(view)]);
  }

  get cells(): Cell[] {
    return this.views.filter((view) => !view.isBlank).map((view) => view.cell);
  }

  /** Just before a cell, or after them all. */
  contextAt(view?: CellView): Context {
    const above = view ? this.views.slice(0, this.views.indexOf(view)) : this.views;
    return { order: this.order, history: above.flatMap(({ run }) => run?.traces ?? []) };
  }

  load(order: Order | null, cells: Cell[]): void {
    this.clearFrom(0);
    this.views.forEach((view) => view.editor.destroy());
    this.order = order;
    this.deleted = [];
    this.views = cells.map((cell) => new CellView(cell, this));
    this.element.replaceChildren(...this.views.map((view) => view.element));
    void this.runWaiting();
  }

  setOrder(order: Order): void {
    this.order = order;
    this.clearFrom(0);
    this.listener.changed();
    void this.runWaiting();
  }

  /** Puts a question after the others, and runs it. */
  ask(text: string): void {
    const view = this.insert(this.views.findLastIndex((each) => !each.isBlank) + 1, { kind: "question", text });
    this.submit(view);
  }

  focus(): void {
    this.views.at(-1)?.editor.focus();
  }

  /** Starts no more cells. */
  pause(): void {
    this.pass++;
  }

  submit(view: CellView): void {
    if (view.isBlank) return void this.runWaiting();
    const index = this.views.indexOf(view);
    this.clearFrom(index);
    this.renumber();
    // In a cell that has text already, the next question would join on to it.
    const next = this.views[index + 1]?.isBlank ? this.views[index + 1] : undefined;
    next?.editor.focus();
    void this.runWaiting().then(() => {
      const results = [...(view.run?.results.values() ?? [])];
      const isHidden = this.element.closest(".hiding") !== null;
      if (view.run) speak((isHidden ? "" : results.flatMap((result) => result.spoken).join("; ")) || "done");
      if (next?.element.contains(document.activeElement)) next.element.scrollIntoView({ block: "nearest" });
    });
  }

  edited(view: CellView): void {
    if (!this.views.includes(view)) return;
    this.clearFrom(this.views.indexOf(view));
    this.listener.changed();
  }

  leave(view: CellView, direction: -1 | 1): boolean {
    const neighbour = this.views[this.views.indexOf(view) + direction];
    neighbour?.editor.focus();
    return neighbour !== undefined;
  }

  move(view: CellView, direction: -1 | 1): void {
    const from = this.views.indexOf(view);
    const other = this.views[from + direction];
    if (!other) return;
    this.clearFrom(Math.min(from, from + direction));
    [this.views[from], this.views[from + direction]] = [other, view];
    // Moving the neighbour leaves the focus where it is.
    if (direction < 0) view.element.after(other.element);
    else view.element.before(other.element);
    this.rearranged();
  }

  insertAfter(view: CellView): void {
    this.insert(this.views.indexOf(view) + 1, { kind: "question", text: "" }).editor.focus();
  }

  remove(view: CellView): void {
    const { cell, isBlank } = view;
    const { views } = this;
    const index = views.indexOf(view);
    this.clearFrom(index);
    views.splice(index, 1);
    view.editor.destroy();
    view.element.remove();
    this.rearranged();
    (views[index] ?? views.at(-1))?.editor.focus();
    if (isBlank) return;
    this.deleted.push([index, cell]);
    this.offerUndo();
  }

  private offerUndo(): void {
    const [index, cell] = this.deleted.at(-1) ?? [];
    if (index === undefined || !cell) return;
    const undo = (): void => {
      this.deleted.pop();
      const view = this.insert(Math.min(index, this.views.length - 1), cell);
      this.submit(view);
      view.editor.focus();
      this.offerUndo();
    };
    notify(`Deleted “${cell.text.trim().slice(0, 30)}”.`, ["Undo", undo]);
  }

  private insert(index: number, cell: Cell): CellView {
    const view = new CellView(cell, this);
    this.element.insertBefore(view.element, this.views[index]?.element ?? null);
    this.views.splice(index, 0, view);
    this.renumber();
    if (!view.isBlank) this.listener.changed();
    return view;
  }

  private rearranged(): void {
    this.listener.changed();
    void this.runWaiting();
  }

  /** There is always an empty cell to type into. */
  private renumber(): void {
    if (!this.views.at(-1)?.isBlank) this.insert(this.views.length, { kind: "question", text: "" });
    this.views.forEach((view, index) => view.setNumber(index + 1));
  }

  private clearFrom(index: number): void {
    this.pass++;
    this.views.slice(index).forEach((view) => view.clear());
    this.listener.progressed();
  }

  private async showMore(view: CellView, plan: Plan, statement: number): Promise<void> {
    // The cells below keep their seeds, and so their random answers.
    const plans = this.views.map((each) => (each === view ? plan : each.run?.plan));
    this.clearFrom(this.views.indexOf(view));
    this.views.forEach((each, index) => (each.plan = plans[index]));
    await this.runWaiting();
    const result = view.run?.results.get(statement)?.element;
    result?.classList.add("revealed");
    if (document.activeElement === document.body) (result?.querySelector<HTMLElement>(".more") ?? result)?.focus();
  }

  /** Runs each cell that has no answers, from the top. */
  async runWaiting(): Promise<void> {
    this.renumber();
    const pass = ++this.pass;
    // A cell above may still be running for an earlier pass.
    await this.running;
    let order = this.order ?? "left_to_right";
    for (const view of [...this.views]) {
      if (pass !== this.pass) return;
      if (!view.run && !view.isBlank) await (this.running = this.runCell(view, order));
      order = view.run?.outcome?.order ?? order;
    }
  }

  private async runCell(view: CellView, orderBefore: Order): Promise<void> {
    const plan = view.plan ?? { cell: view.cell, seed: newSeed(), most: new Map<number, number>() };
    const run = new Run(
      plan,
      this.engines,
      this.contextAt(view),
      (next, index) => void this.showMore(view, next, index),
    );
    await view.show(run);
    const { order = orderBefore, names = this.vocabulary.names } = run.outcome ?? {};
    this.vocabulary.names = names;
    if (order !== orderBefore) {
      const message = `from here on the ${ORDERS[order]} factor acts first, whatever the top of the page says`;
      run.remark({ level: "warning", message });
    }
    this.listener.progressed();
  }
}
