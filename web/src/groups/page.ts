// The tab in which any group can be looked at.

import { Engine } from "../engine/client";
import type { Context } from "../engine/protocol";
import { entry } from "../ui/controls";
import { button, h } from "../ui/dom";
import { Viewer } from "./viewer";

const SUGGESTIONS = ["S3", "D4", "Q8", "A4", "S4", "Z12", "U(15)", "Z2 x Z4", "<(1 2 3), (4 5)>", "(1 2 3)(3 4 5)"];

/** Where the names come from. */
export interface Definitions {
  contextAt: () => Context;
  firstUnfinished: number | undefined;
}

export class GroupsPage {
  readonly element: HTMLElement;
  private readonly viewer = new Viewer(new Engine());
  private readonly names = h("p", { class: "hint" });
  private readonly form = entry("A group or a permutation", "Draw", "D4", (text) => this.show(text));
  private expression = "D4";
  private shownIn = "";

  constructor(private readonly source: Definitions) {
    const chips = SUGGESTIONS.map((text) => button(text, () => this.show(text), { class: "code chip" }));
    this.element = h(
      "div",
      { class: "stack" },
      h("h2", {}, "See a group"),
      this.form.element,
      h("div", { class: "row", role: "group", "aria-label": "Suggestions" }, ...chips),
      this.names,
      h("div", { class: "card" }, this.viewer.element),
    );
  }

  /** Draws again if the worksheet's definitions or its order of products have changed. */
  refresh(): void {
    const cell = this.source.firstUnfinished;
    this.names.className = cell ? "remark warning" : "hint";
    this.names.textContent = cell
      ? `Cell ${cell} of the worksheet has not finished, so names from there on may be missing or out of date.`
      : "The names that your worksheet defines work here too.";
    if (this.shownIn !== JSON.stringify(this.source.contextAt())) this.show(this.expression);
  }

  private show(expression: string): void {
    const context = this.source.contextAt();
    this.form.input.value = this.expression = expression;
    this.shownIn = JSON.stringify(context);
    void this.viewer.show([expression], { context });
  }
}
