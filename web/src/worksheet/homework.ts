// What can be done with an answer: see its working, have one's own marked, copy it, and draw it.

import { remarkOf, type Engine, type Options } from "../engine/client";
import type { Answer, Working } from "../engine/protocol";
import { Viewer } from "../groups/viewer";
import { entry, once } from "../ui/controls";
import { button, fill, h, newId, prose } from "../ui/dom";
import { copy } from "../ui/export";
import { remarkView } from "../ui/messages";
import { formula, scroller, stepLine } from "../ui/typeset";

/** How to put requests to the engine as it stood just before a statement. */
export interface Moment {
  engine: Engine;
  options: Options;
}

export interface Disclosure {
  toggle: HTMLButtonElement;
  panel: HTMLElement;
}

function disclosure(label: string, content: () => HTMLElement): Disclosure {
  const panel = h("div", { class: "panel", id: newId(), hidden: true });
  const flip = (): void => {
    panel.hidden = !panel.hidden;
    toggle.setAttribute("aria-expanded", String(!panel.hidden));
    if (panel.hidden) return;
    fill(panel, content());
    panel.querySelector<HTMLElement>("input.code")?.focus();
  };
  const toggle = button(label, flip, { class: "plain", "aria-expanded": "false", "aria-controls": panel.id });
  return { toggle, panel };
}

const FALSE = "\\text{false}";

function workingView(parts: Working[]): HTMLElement[] {
  if (parts.every(({ steps }) => steps.length === 0)) {
    return [h("p", { class: "hint" }, "This answer has no steps to show.")];
  }
  const lines = parts.flatMap(({ steps, answer }) => [...steps, `$${answer ?? FALSE}$`]);
  const shown = parts.flatMap(({ steps, answer }) => [
    ...steps.map(stepLine),
    h("p", { class: "step conclusion" }, h("span", { class: "hint" }, "Answer: "), formula(answer ?? FALSE)),
  ]);
  const latex = lines.map((line, at) => (line.endsWith("\\\\") || at === lines.length - 1 ? line : `${line} \\\\`));
  return [
    scroller("working", ...shown),
    button("Copy the working as LaTeX", () => copy(latex.join("\n"), "working"), { class: "plain" }),
  ];
}

export function working(question: string, answers: number, { engine, options }: Moment): Disclosure {
  return disclosure("Show working", () => {
    const element = h("div", {}, h("p", { class: "hint" }, "Working…"));
    engine.request("working", { question, answers }, options).then(
      (parts) => fill(element, ...workingView(parts)),
      (error) => fill(element, remarkView(remarkOf(error))),
    );
    return element;
  });
}

/** The reason for a wrong mark gives the answer away, so while that is hidden it waits to be asked for. */
function verdictView(isCorrect: boolean, remark: string, isHidden: boolean): HTMLElement {
  const words = prose(remark.charAt(0).toUpperCase() + remark.slice(1));
  const sign = h("span", { "aria-hidden": "true" }, isCorrect ? "✓ " : "✗ ");
  const summary = h("summary", {}, "Show why, and the answer");
  const content = isHidden && !isCorrect ? ["Wrong.", h("details", {}, summary, ...words)] : words;
  return h("div", { class: `remark ${isCorrect ? "correct" : "error"}` }, sign, ...content);
}

export function marking(question: string, { engine, options }: Moment): Disclosure {
  const form = once(() => {
    const verdict = h("div", { role: "status" });
    const { element, input } = entry("Your answer", "Check", "in any notation", async (answer) => {
      fill(verdict, h("p", { class: "hint", "aria-hidden": "true" }, "Checking…"));
      try {
        const { isCorrect, remark } = await engine.request("mark", { question, answer }, options);
        if (input.value !== answer) return;
        fill(verdict, verdictView(isCorrect, remark, verdict.closest(".hiding .result:not(.revealed)") !== null));
      } catch (error) {
        fill(verdict, remarkView(remarkOf(error)));
      }
    });
    input.addEventListener("input", () => fill(verdict));
    return h("div", {}, element, verdict);
  });
  return disclosure("Check my answer", form);
}

export function copying(answers: Answer[]): HTMLButtonElement {
  const latex = answers.map((answer) => answer.latex).join(" \\\\\n") || FALSE;
  return button("Copy as LaTeX", () => copy(latex, "LaTeX"), {
    class: "plain",
    disabled: answers.some((answer) => answer.latex === null),
  });
}

export function drawing(expressions: string[], { engine, options }: Moment): Disclosure {
  return disclosure("Draw", () => {
    const viewer = new Viewer(engine);
    void viewer.show(expressions, options);
    return viewer.element;
  });
}
