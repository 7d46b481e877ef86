// The help: how to write things, the keys, and a search of the built-ins.

import type { Builtin } from "./engine/protocol";
import { VERBATIM } from "./ui/controls";
import { button, counted, fill, h, prose } from "./ui/dom";
import { dialog } from "./ui/messages";

const NOTATION: [example: string, meaning: string][] = [
  ["(1 2 3)(3 4)", "Cycles side by side multiply. The top of the page says which acts first."],
  ["a := (1 4 2)(3 6)", "Names a value for the cells below. Then try `a^-1`, `a(4)` or `order(a)`."],
  ["<(1 2 3 4), (1 3)>", "The group that they generate. `S4`, `A5`, `D4`, `Z12`, `U(8)` and `Q8` are ready to use."],
  ["X in S5, X^2 = (1 2 3)", "A capital is an unknown, and a comma means “and”."],
  ["count((X in S5, order(X) = 6))", "Counts the answers."],
  ["commute(X, Y) :- X*Y = Y*X", "A rule, as in Prolog. For facts, click a cell's name to make it a program."],
];

const KEYS: [keys: string, meaning: string][] = [
  ["Enter", "runs a question, and the cells below it"],
  ["Shift+Enter", "runs any cell"],
  ["Alt+Enter", "starts a new line in a question"],
  ["Tab", "takes a suggested name; Ctrl+Space lists them all"],
];

const MOST_LISTED = 40;

/** Those that have all the words; a match in the name comes first. */
function matching(builtins: Builtin[], query: string): Builtin[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const hasAll = (...texts: string[]): boolean => words.every((word) => texts.join(" ").toLowerCase().includes(word));
  const rank = ({ name, synonyms }: Builtin): number =>
    name === words.join("_") ? 0 : hasAll(name, ...synonyms) ? 1 : 2;
  return builtins
    .filter(({ name, synonyms, summary, topic }) => hasAll(name, summary, topic, ...synonyms))
    .sort((a, b) => rank(a) - rank(b));
}

export function showHelp(builtins: Builtin[], ask: (question: string) => void): void {
  const example = (question: string): HTMLElement => {
    const attempt = (): void => {
      element.close();
      ask(question);
    };
    return button(question, attempt, { class: "code example", title: "Try it in the worksheet" });
  };
  const topics = [...new Set(builtins.map(({ topic }) => topic))].map((topic) =>
    button(
      topic,
      () =>
        list(
          builtins.filter((builtin) => builtin.topic === topic),
          Infinity,
        ),
      { class: "chip" },
    ),
  );
  const licences = h("pre", {}, document.getElementById("licences")?.textContent);
  const guide = h(
    "div",
    {},
    h("h3", {}, "Writing a question"),
    h("dl", {}, ...NOTATION.flatMap(([text, meaning]) => [h("dt", {}, example(text)), h("dd", {}, ...prose(meaning))])),
    h("p", {}, "You can also paste from LaTeX, GAP or SymPy."),
    h("h3", {}, "Keys"),
    h("dl", {}, ...KEYS.flatMap(([keys, meaning]) => [h("dt", {}, h("kbd", {}, keys)), h("dd", {}, meaning)])),
    h("h3", {}, "Built-ins by topic"),
    h("div", { class: "row" }, ...topics),
    h("details", {}, h("summary", {}, "Licences of the page's libraries"), licences),
  );
  const content = h("div", { class: "help" }, guide);
  const count = h("p", { class: "hint", role: "status" });
  const list = (found: Builtin[], most: number): void => {
    const entries = found
      .slice(0, most)
      .map(({ signature, summary, example: question }) =>
        h("li", {}, h("code", { class: "signature" }, signature), h("p", {}, ...prose(summary)), example(question)),
      );
    count.textContent = `${counted(found.length, "built-in")}${found.length > most ? `; here are the first ${most}` : ""}`;
    fill(
      content,
      button("Back to the guide", showGuide, { class: "plain" }),
      h("ul", { class: "builtins" }, ...entries),
    );
    search.focus();
  };
  const showGuide = (): void => {
    search.value = count.textContent = "";
    fill(content, guide);
    search.focus();
  };
  const search = h("input", { type: "search", placeholder: "coset, conjugate, normal…", autofocus: true, ...VERBATIM });
  search.addEventListener("input", () =>
    search.value ? list(matching(builtins, search.value), MOST_LISTED) : showGuide(),
  );
  const element = dialog("Help", h("label", { class: "field wide" }, h("span", {}, "Search"), search), count, content);
}
