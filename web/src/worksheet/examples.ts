// The first screen: what the page is for, and questions to click.

import { button, h } from "../ui/dom";

const EXAMPLES: [topic: string, question: string][] = [
  ["Multiply cycles", "(1 2 3)(3 4)"],
  ["Find an order", "order((1 2 3 4)(5 6 7))"],
  ["Solve an equation", "X in S4, X^2 = (1 2)(3 4)"],
  ["Generate a group", "<(1 2 3 4), (1 3)>"],
  ["List cosets", "left_cosets(S3, <(1 2)>)"],
  ["Paste LaTeX", "|\\langle (1\\,2), (2\\,3) \\rangle|"],
];

export function examples(ask: (question: string) => void): HTMLElement {
  const cards = EXAMPLES.map(([topic, question]) =>
    h(
      "li",
      {},
      button([h("span", {}, topic), h("code", {}, question)], () => ask(question)),
    ),
  );
  return h(
    "section",
    { class: "examples", "aria-label": "Examples" },
    h("h2", {}, "Ask about permutations and groups"),
    h("p", {}, "Type a question as your book prints it, or try one of these. It is all worked out on this device."),
    h("ul", {}, ...cards),
  );
}
