// Completion and help while typing, from the built-ins' records.

import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import type { Builtin } from "../engine/protocol";
import { h, prose } from "../ui/dom";

export interface Vocabulary {
  builtins: Builtin[];
  /** All the names that the session knows, the user's among them. */
  names: string[];
}

function card(builtins: Builtin[]): HTMLElement {
  const entries = builtins.flatMap(({ signature, summary, example }) => [
    h("code", { class: "signature" }, signature),
    h("p", {}, ...prose(summary)),
    h("p", {}, "Example: ", h("code", {}, example)),
  ]);
  return h("div", { class: "builtin-card" }, ...entries);
}

function complete(context: CompletionContext, { builtins, names }: Vocabulary): CompletionResult | null {
  const word = context.matchBefore(/(?<![\\\w])[a-zA-Z]\w*/);
  const isInText = /comment|string/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name);
  if (!context.explicit && (!word || isInText || !/^[a-z]\w/.test(word.text))) return null;
  const options = new Map<string, Completion>(names.map((label) => [label, { label, boost: 1 }]));
  for (const { name, signature, synonyms } of builtins.toReversed().filter(({ name }) => /^\w/.test(name))) {
    const info = (): HTMLElement => card(builtins.filter((other) => other.name === name));
    synonyms.forEach((synonym) => options.delete(synonym));
    options.set(name, { label: name, detail: signature.slice(name.length), info });
  }
  return { from: word?.from ?? context.pos, options: [...options.values()], validFor: /^\w+$/ };
}

export function hints(vocabulary: Vocabulary): Extension {
  return [
    // With nothing selected at first, Enter runs what was typed and not a guess.
    autocompletion({
      override: [(context) => complete(context, vocabulary)],
      selectOnOpen: false,
      icons: false,
      maxRenderedOptions: 6,
    }),
    hoverTooltip((view, position) => {
      const word = view.state.wordAt(position);
      const name = word && view.state.sliceDoc(word.from, word.to);
      const found = vocabulary.builtins.filter((builtin) => builtin.name === name);
      return word && found.length ? { pos: word.from, end: word.to, create: () => ({ dom: card(found) }) } : null;
    }),
  ];
}
