// One cell on the page: its editor, its buttons, and the results of its last run.

import { Editor } from "../editor/editor";
import type { Vocabulary } from "../editor/hints";
import type { Cell } from "../engine/protocol";
import { iconButton } from "../ui/controls";
import { button, h } from "../ui/dom";
import type { Plan, Run } from "./run";

export interface CellOwner {
  vocabulary: Vocabulary;
  submit: (view: CellView) => void;
  edited: (view: CellView) => void;
  leave: (view: CellView, direction: -1 | 1) => boolean;
  move: (view: CellView, direction: -1 | 1) => void;
  insertAfter: (view: CellView) => void;
  remove: (view: CellView) => void;
}

const KINDS = {
  question: { name: "Question", prompt: "Type a question, and press Enter" },
  program: { name: "Program", prompt: "Facts and rules, as in a file. Shift+Enter runs them" },
};

export class CellView {
  readonly element: HTMLElement;
  readonly editor: Editor;
  /** Nothing while it waits to be run. */
  run?: Run;
  /** How to run it next, when that is not afresh. */
  plan?: Plan;
  private kind: Cell["kind"];
  private number = 0;
  private readonly kindButton = button("", () => this.switchKind(), { class: "plain kind" });
  private readonly status = h("span", { class: "status" });

  constructor(
    cell: Cell,
    private readonly owner: CellOwner,
  ) {
    this.kind = cell.kind;
    this.editor = new Editor(cell.text, {
      vocabulary: owner.vocabulary,
      runsOnEnter: () => this.kind === "question",
      run: () => owner.submit(this),
      // The editor cannot be changed again from within its own update.
      edited: () => queueMicrotask(() => owner.edited(this)),
      leave: (direction) => owner.leave(this, direction),
    });
    const tools = h(
      "span",
      { class: "tools" },
      iconButton("up", "Move up", () => owner.move(this, -1)),
      iconButton("down", "Move down", () => owner.move(this, 1)),
      iconButton("add", "Add a cell below", () => owner.insertAfter(this)),
      iconButton("remove", "Delete the cell", () => owner.remove(this)),
    );
    const input = h(
      "div",
      { class: "input" },
      this.editor.element,
      iconButton("run", "Run", () => owner.submit(this)),
    );
    const top = h("div", { class: "cell-top" }, this.kindButton, this.status, tools);
    this.element = h("div", { class: "cell", role: "group" }, top, input);
  }

  get cell(): Cell {
    return { kind: this.kind, text: this.editor.text };
  }

  get isBlank(): boolean {
    return this.editor.text.trim() === "";
  }

  setNumber(number: number): void {
    const { name, prompt } = KINDS[this.kind];
    this.number = number;
    this.element.setAttribute("aria-label", `Cell ${number}`);
    this.kindButton.textContent = `${name} ${number}`;
    this.kindButton.title = `Make this a ${this.kind === "question" ? "program" : "question"} cell`;
    this.editor.describe(`${name} ${number}`, prompt, this.kind === "program");
    this.showState();
  }

  /** Takes its answers away, since they may no longer be right. */
  clear(): void {
    if (this.run?.remarks.length) this.editor.underline([]);
    this.run?.cancel();
    this.run = this.plan = undefined;
    this.showState();
  }

  async show(run: Run): Promise<void> {
    this.run = run;
    this.element.append(run.element);
    this.showState();
    await run.start();
    if (run.isCancelled) return;
    if (run.remarks.length) this.editor.underline(run.remarks);
    // Facts that are typed as questions are the commonest slip.
    if (this.kind === "question" && run.remarks.some(({ help }) => help?.includes("[user]"))) {
      const asProgram = (): void => {
        this.switchKind();
        this.owner.submit(this);
      };
      run.element.append(
        h("div", { class: "result" }, button("These are facts: run the cell as a program", asProgram)),
      );
    }
    this.showState();
  }

  private switchKind(): void {
    this.kind = this.kind === "question" ? "program" : "question";
    this.setNumber(this.number);
    this.owner.edited(this);
  }

  private showState(): void {
    const state = this.isBlank ? "blank" : !this.run ? "waiting" : this.run.isFinished ? "done" : "running";
    this.element.dataset["state"] = state;
    const done = this.run?.results.size === 0 ? "✓ done" : "";
    this.status.textContent = { blank: "", waiting: "not run", running: "running…", done }[state];
  }
}
