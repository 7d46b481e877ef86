// One run of a cell: the engine's events, turned into results as they come.

import { remarkOf, type Engine } from "../engine/client";
import type { Cell, Context, EngineEvent, Order, Remark, Span, Step, Trace } from "../engine/protocol";
import { h } from "../ui/dom";
import type { Moment } from "./homework";
import { Result } from "./result";

/** How many answers a statement shows before it is asked for more. */
const FIRST_ANSWERS = 10;

export interface Plan {
  cell: Cell;
  seed: number;
  /** The most answers to show, for each statement that has been asked for more. */
  most: Map<number, number>;
}

/** Working, marks and pictures have their own, so that they need not wait for a cell that is running. */
export interface Engines {
  cells: Engine;
  homework: Engine;
}

export class Run {
  readonly element = h("div", { class: "results" });
  readonly remarks: Remark[] = [];
  readonly results = new Map<number, Result>();
  isFinished = false;
  /** Known once it has run to its end. */
  outcome?: { order: Order; names: string[] };
  private readonly cancelling = new AbortController();
  private readonly steps: Step[] = [];
  private index = -1;
  private span: Span = [0, 0];

  constructor(
    readonly plan: Plan,
    private readonly engines: Engines,
    private readonly context: Context,
    private readonly runAgain: (plan: Plan, index: number) => void,
  ) {}

  /** What it has left behind so far. A statement that was stopped leaves nothing. */
  get traces(): Trace[] {
    const { cell, seed } = this.plan;
    return this.steps.length ? [{ cell, seed, steps: [...this.steps] }] : [];
  }

  get isCancelled(): boolean {
    return this.cancelling.signal.aborted;
  }

  /** Ends it and all that its results have asked for. */
  cancel(): void {
    this.cancelling.abort();
    this.element.remove();
  }

  async start(): Promise<void> {
    const { cell, most } = this.plan;
    const length = Math.max(0, ...most.keys()) + 2;
    const limits = Array.from({ length }, (_, index) => most.get(index) ?? FIRST_ANSWERS);
    const options = { ...this.moment().options, onEvent: (event: EngineEvent) => this.take(event) };
    try {
      this.outcome = await this.engines.cells.request("run", { cell, most: limits }, options);
    } catch (error) {
      const hasRest = /[^\s.]/.test(cell.text.slice(this.span[1]));
      this.remark(remarkOf(error));
      if (hasRest) this.remark({ level: "note", message: "the rest of this cell has not run" });
      // The answers that came before are good.
      this.take({ type: "end", isQuery: true, hasFailed: true, hasMore: false, defined: null, step: null });
    }
    this.isFinished = true;
  }

  remark(remark: Remark): void {
    this.remarks.push(remark);
    const { text } = this.plan.cell;
    const line = remark.span && text.includes("\n") && text.slice(0, remark.span[0]).split("\n").length;
    this.result().remark(line ? { ...remark, message: `${remark.message} (line ${line})` } : remark);
  }

  private moment(): Moment {
    const context = { ...this.context, history: [...this.context.history, ...this.traces] };
    return {
      engine: this.engines.homework,
      options: { context, seed: this.plan.seed, signal: this.cancelling.signal },
    };
  }

  /** Most statements of a program have nothing to show, and get no result. */
  private result(): Result {
    let result = this.results.get(this.index);
    if (!result) {
      const { text } = this.plan.cell;
      const [from, to] = this.span;
      const isAlone = /^[\s.;]*$/.test((text.slice(0, from) + text.slice(to)).replace(/%.*/g, ""));
      result = new Result(text.slice(from, to), !isAlone);
      this.results.set(this.index, result);
      this.element.append(result.element);
    }
    return result;
  }

  private take(event: EngineEvent): void {
    switch (event.type) {
      case "begin":
        this.index++;
        this.span = event.span ?? [this.plan.cell.text.length, this.plan.cell.text.length];
        return;
      case "output":
        return this.result().print(event.text, event.isAside);
      case "remark":
        return this.remark(event.remark);
      case "answer":
        return this.result().answer(event);
      case "end": {
        const before = event.isQuery ? this.moment() : undefined;
        if (event.step) this.steps.push(event.step);
        if (!before && !event.defined) return;
        const { index, plan } = this;
        const most = new Map(plan.most).set(index, 4 * (plan.most.get(index) ?? FIRST_ANSWERS));
        const after = this.moment();
        this.result().end(event, before ?? after, after, () => this.runAgain({ ...plan, most }, index));
      }
    }
  }
}
