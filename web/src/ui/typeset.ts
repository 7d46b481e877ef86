// Showing the engine's LaTeX.

import katex from "katex";
import "katex/dist/katex.min.css";
import { h, type Child } from "./dom";

/** KaTeX would take seconds over a longer formula. */
const LONGEST = 15_000;

export function formula(latex: string, plain: string = latex): HTMLElement {
  // KaTeX never breaks a line within words.
  const words = /^\\text\{([^\\{}]+)\}$/.exec(latex)?.[1];
  if (words) return h("span", { class: "words" }, words);
  const element = h("span");
  try {
    if (latex.length > LONGEST) throw new RangeError();
    const macros = { "\\ensuremath": "\\TextOrMath{$#1$}{#1}", "\\mbox": "\\text{#1}" };
    katex.render(latex, element, { macros, maxExpand: Infinity, strict: "ignore", trust: false });
    return element;
  } catch {
    return h("code", { class: "untypeset" }, plain);
  }
}

/** Words stay the browser's own, so that they wrap. Only those with an escape in them need KaTeX. */
function words(text: string): Child[] {
  return text
    .replace(/(?<![a-zA-Z\\])\{\}/g, "")
    .replace(/\\([_%&#$])/g, "$1")
    .split(/(\S*[\\{]\S*)/)
    .map((part, at) => (at % 2 ? formula(`\\text{${part.replace(/[_%&#]|(?<!\\)\$/g, "\\$&")}}`) : part));
}

/** A line of worked steps: text, with mathematics between dollars. */
export function stepLine(line: string): HTMLElement {
  const text = line.replace(/ \\\\$/, "");
  const parts: string[] = [""];
  for (const [token] of text.trimStart().matchAll(/\\.|\$|[^\\$]+/gs)) {
    if (token === "$") parts.push("");
    else parts[parts.length - 1] += token;
  }
  const element = h("p", { class: "step" }, ...parts.flatMap((part, at) => (at % 2 ? formula(part) : words(part))));
  element.style.setProperty("--depth", String(text.length - text.trimStart().length));
  return element;
}

/** A box that scrolls sideways, and that the keyboard can reach when it has to. */
export function scroller(className: string, ...content: Child[]): HTMLElement {
  const element = h("div", { class: `scroller ${className}` }, ...content);
  const observer = new ResizeObserver(() => {
    if (element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight) element.tabIndex = 0;
  });
  observer.observe(element);
  return element;
}
