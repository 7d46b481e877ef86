// What all the puzzles share: a state, the queries that change and solve it, and the query on show. Every move and
// every solution comes from the engine.

import { remarkOf, type Engine } from "../engine/client";
import type { EngineEvent, Remark } from "../engine/protocol";
import { entry } from "../ui/controls";
import { button, counted, fill, h, type Child } from "../ui/dom";
import { remarkView } from "../ui/messages";
import { Stepper } from "./stepper";

export interface Playground {
  engine: Engine;
  sendToWorksheet: (query: string) => void;
}

interface Reply {
  /** Undefined for a no. */
  value: unknown;
  isYes: boolean;
  steps: string[];
  notes: Remark[];
}

export function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}

export abstract class Player {
  protected state = "";
  protected readonly stepper = new Stepper((start, moves) => this.act(() => this.step(start, moves)));
  private readonly verdict = h("div", { class: "verdict", role: "status" });
  private readonly query = h("code", { class: "query" });
  private readonly position = entry("Position or scramble", "Set", "", (text) => this.act(() => this.reach(text, "")));
  private queue: Promise<void> = Promise.resolve();
  private searching?: AbortController;

  constructor(private readonly playground: Playground) {}

  /** The puzzle, as an expression. */
  protected abstract get puzzle(): string;

  protected abstract draw(): void | Promise<void>;

  protected layOut(about: string, board: Child[], controls: Child[]): HTMLElement {
    const send = button("Send to the worksheet", () => this.playground.sendToWorksheet(this.query.textContent));
    return h(
      "div",
      { class: "stack" },
      h("p", { class: "hint" }, about),
      h(
        "div",
        { class: "card puzzle" },
        h("div", { class: "board-side" }, ...board),
        h("div", { class: "stack" }, ...controls, this.verdict, this.stepper.element),
      ),
      this.position.element,
      h("div", { class: "card ran" }, h("div", {}, h("h3", {}, "The query that it ran"), this.query), send),
    );
  }

  protected usualButtons(start: () => string = () => ""): HTMLElement {
    return h(
      "div",
      { class: "row" },
      button("Solve", () => this.act(() => this.solve()), { class: "primary" }),
      button("Scramble", () => this.act(() => this.scramble())),
      button("Reset", () => this.act(() => this.reach(start(), ""))),
    );
  }

  /** Actions take their turns, so that each starts from the last one's state. Any of them ends a search. */
  protected act(action: () => Promise<void> | void): void {
    this.searching?.abort();
    this.queue = this.queue.then(action).catch((error) => this.say(remarkView(remarkOf(error))));
  }

  protected say(...content: Child[]): void {
    fill(this.verdict, ...content);
  }

  protected async ask(question: string, explain: boolean = false, signal?: AbortSignal): Promise<Reply> {
    const notes: Remark[] = [];
    const onEvent = (event: EngineEvent): unknown => event.type === "remark" && notes.push(event.remark);
    const { answer, steps } = await this.playground.engine.request("ask", { question, explain }, { onEvent, signal });
    return { value: answer?.value, isYes: answer !== null, steps, notes };
  }

  /** Shows a state that the user has made. */
  protected async set(state: string): Promise<void> {
    this.stepper.clear();
    this.say();
    await this.showState(state);
  }

  protected applyQuery(start: string, word: string): string {
    return `apply(${this.puzzle}, ${quoted(start)}, ${quoted(word)})`;
  }

  protected move(word: string): void {
    this.act(() => this.reach(this.state, word));
  }

  /** Shows the state that `word` leads to from `start`. */
  protected async reach(start: string, word: string): Promise<void> {
    this.query.textContent = this.applyQuery(start, word);
    const { value, notes } = await this.ask(this.query.textContent);
    await this.set(value as string);
    // A state with unknown parts counts as solved if the rest is.
    const isSolved =
      word !== "" &&
      !this.state.includes("?") &&
      (await this.ask(`is_solved(${this.puzzle}, ${quoted(this.state)})`)).isYes;
    this.say(isSolved && h("p", { class: "remark correct" }, "✓ Solved."), ...notes.map(remarkView));
  }

  protected async scramble(): Promise<void> {
    const { value } = await this.work(`scramble(${this.puzzle})`, "Scrambling…");
    await this.reach("", value as string);
  }

  protected async solve(): Promise<void> {
    await this.find(`solve(${this.puzzle}, ${quoted(this.state)})`, this.state);
  }

  /** Runs a query that gives moves, and lets the user step through them from `start`. */
  protected async find(query: string, start: string): Promise<void> {
    this.searching = new AbortController();
    const { value, notes, steps } = await this.work(query, "Searching…", this.searching.signal);
    if (typeof value !== "string") {
      const reason = notes.map((note) => note.message.replace(/^unsolvable: /, "")).join("; ") || steps.join("; ");
      return this.say(h("p", { class: "remark error" }, h("strong", {}, "No moves can do it: "), reason));
    }
    const moves = value.split(" ").filter(Boolean);
    const summary = moves.length
      ? `${this.lengthOf(moves)}${notes.length ? "." : ", the fewest possible."}`
      : "There is nothing to do.";
    this.say(h("p", { class: "summary" }, summary), ...notes.map(remarkView));
    if (moves.length) this.present(start, moves, steps);
    await this.showState(start);
  }

  protected lengthOf(moves: string[]): string {
    return counted(moves.length, "move");
  }

  protected present(start: string, moves: string[], working: string[]): void;
  protected present(start: string, moves: string[]): void {
    this.stepper.load(
      start,
      moves.map((move) => ({ moves: move, label: move })),
    );
  }

  private async work(query: string, activity: string, signal?: AbortSignal): Promise<Reply> {
    this.stepper.clear();
    this.query.textContent = query;
    this.say(h("p", { class: "hint" }, activity));
    return this.ask(query, true, signal);
  }

  private async step(start: string, moves: string): Promise<void> {
    const { value } = await this.ask(this.applyQuery(start, moves));
    await this.showState(value as string);
  }

  private async showState(state: string): Promise<void> {
    this.position.input.value = this.state = state;
    await this.draw();
  }
}
