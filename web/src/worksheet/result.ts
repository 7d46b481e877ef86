// What one statement printed, noted and answered.

import type { Answer, Ending, Remark } from "../engine/protocol";
import { button, fill, h } from "../ui/dom";
import { remarkView } from "../ui/messages";
import { formula, scroller } from "../ui/typeset";
import { copying, drawing, marking, working, type Disclosure, type Moment } from "./homework";

/** A longer answer waits to be asked for in full. */
const LONGEST_AT_FIRST = 3000;

function answerView({ text, latex, isCut }: Answer): HTMLElement {
  const element = scroller("answer");
  element.dataset["text"] = text;
  const typeset = latex === null ? null : formula(latex, text);
  if (typeset && !(typeset.matches(".untypeset, .words") && text.length > LONGEST_AT_FIRST)) {
    fill(element, typeset);
    return element;
  }
  const rest = isCut && h("p", { class: "hint" }, "The rest is left out here; the permlog command prints it all.");
  const showAll = button("Show it all", () => fill(element, h("code", { class: "untypeset" }, text), rest));
  fill(element, h("code", { class: "untypeset" }, `${text.slice(0, LONGEST_AT_FIRST)} … `), showAll);
  return element;
}

export class Result {
  readonly element = h("div", { class: "result", tabindex: -1 });
  /** Its answers and errors, for a screen reader. */
  readonly spoken: string[] = [];
  private readonly answers: Answer[] = [];

  /** `isQuoted` shows the statement again, for a cell that has several. */
  constructor(
    private readonly statement: string,
    isQuoted: boolean,
  ) {
    if (isQuoted && statement) this.element.append(h("code", { class: "quoted" }, statement));
  }

  print(text: string, isAside: boolean): void {
    const stream = isAside ? "aside" : "output";
    const last = this.element.lastElementChild;
    if (last?.classList.contains(stream)) last.append(text);
    else this.element.append(scroller(stream, text));
  }

  remark(remark: Remark): void {
    this.element.append(remarkView(remark));
    if (remark.level !== "note") this.spoken.push(`${remark.level}: ${remark.message}`);
  }

  answer(answer: Answer): void {
    this.answers.push(answer);
    this.element.append(answerView(answer));
    this.spoken.push(answer.text.slice(0, 300));
  }

  /** Adds what can be done next. `after` includes the statement's own effect. */
  end({ isQuery, hasFailed, hasMore, defined }: Ending, before: Moment, after: Moment, askForMore: () => void): void {
    if (defined) {
      return this.offer(
        [h("span", { class: "hint" }, h("code", {}, defined), " is defined.")],
        [drawing([defined], after)],
      );
    }
    if (!isQuery || (hasFailed && this.answers.length === 0)) return;
    const tools = [working(this.statement, this.answers.length, before), marking(this.statement, before)];
    const copy = copying(this.answers);
    const drawable = [...new Set(this.answers.flatMap((answer) => answer.drawable ?? []))];
    // A product is drawn from its factors, which only the question has.
    const isOneValue = this.answers.length === 1 && this.answers[0]?.text === drawable[0];
    if (drawable.length) tools.push(drawing(isOneValue ? [this.statement] : drawable, before));
    if (this.answers.length === 0) this.answer({ text: "false", latex: "\\text{false}", isCut: false, drawable: null });
    const reveal = (): void => {
      this.element.classList.add("revealed");
      this.element.focus();
    };
    this.element.classList.add("answered");
    const more = hasMore && button("More answers", askForMore, { class: "more" });
    this.offer([button("Show the answer", reveal, { class: "reveal" }), ...(more ? [more] : [])], tools, copy);
  }

  private offer(first: HTMLElement[], tools: Disclosure[], last?: HTMLElement): void {
    const actions = h("div", { class: "actions" }, ...first, ...tools.map((tool) => tool.toggle), last);
    this.element.append(actions, ...tools.map((tool) => tool.panel));
  }
}
