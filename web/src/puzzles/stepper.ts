// Stepping through a solution.

import { iconButton } from "../ui/controls";
import { button, fill, h } from "../ui/dom";

export interface SolutionStep {
  moves: string;
  label: string;
}

const PLAYING_MS = 700;

export class Stepper {
  readonly element = h("div", { class: "stepper stack", role: "group", "aria-label": "Solution", hidden: true });
  private readonly list = h("ol", { class: "moves" });
  private readonly progress = h("span", { class: "hint", "aria-live": "polite" });
  private readonly play = button("Play", () => this.togglePlaying());
  private start = "";
  private steps: SolutionStep[] = [];
  private done = 0;
  private timer?: number;

  /** `show` is given the first state, and the moves made so far. */
  constructor(private readonly show: (start: string, moves: string) => void) {
    const buttons = [
      iconButton("first", "Back to the start", () => this.pick(0)),
      iconButton("back", "Previous step", () => this.pick(this.done - 1)),
      iconButton("next", "Next step", () => this.pick(this.done + 1)),
    ];
    fill(this.element, h("div", { class: "row" }, ...buttons, this.play, this.progress), this.list);
  }

  /** The moves that are still to be made. */
  get remaining(): string[] {
    return this.steps.slice(this.done).flatMap((step) => step.moves.split(" ").filter(Boolean));
  }

  load(start: string, steps: SolutionStep[], isWordy: boolean = false): void {
    [this.start, this.steps, this.done] = [start, steps, 0];
    // The buttons above reach every step by keyboard, without a stop at each of a hundred moves.
    const items = steps.map(({ label }, at) =>
      h(
        "li",
        {},
        button(label, () => this.pick(at + 1), { tabindex: -1 }),
      ),
    );
    fill(this.list, ...items);
    this.list.classList.toggle("wordy", isWordy);
    this.element.hidden = steps.length === 0;
    this.pause();
    this.mark();
  }

  clear(): void {
    this.load("", []);
  }

  private pick(done: number): void {
    this.pause();
    this.goTo(done);
  }

  private goTo(done: number): void {
    this.done = Math.max(0, Math.min(done, this.steps.length));
    this.mark();
    this.show(
      this.start,
      this.steps
        .slice(0, this.done)
        .map((step) => step.moves)
        .join(" "),
    );
  }

  private mark(): void {
    [...this.list.children].forEach((item, at) => {
      item.classList.toggle("made", at < this.done);
      item.ariaCurrent = at === this.done ? "step" : null;
    });
    const next = this.steps[this.done];
    const spoken = next && h("span", { class: "visually-hidden" }, `; next, ${next.label}`);
    fill(this.progress, `${this.done} of ${this.steps.length} done`, spoken);
  }

  private togglePlaying(): void {
    if (this.timer !== undefined) return this.pause();
    this.play.textContent = "Pause";
    const advance = (): void => {
      this.goTo(this.done < this.steps.length ? this.done + 1 : 0);
      if (this.done === this.steps.length) this.pause();
    };
    this.timer = window.setInterval(advance, PLAYING_MS);
    advance();
  }

  private pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.play.textContent = "Play";
  }
}
