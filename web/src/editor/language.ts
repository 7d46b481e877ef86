// Colours for a cell. Unlike the engine's parser, this accepts any half-typed text.

import { HighlightStyle, StreamLanguage, syntaxHighlighting, type StringStream } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

interface State {
  isInComment: boolean;
}

function token(stream: StringStream, state: State): string | null {
  if (state.isInComment || stream.match("/*")) {
    state.isInComment = !stream.match(/^.*?\*\//);
    if (state.isInComment) stream.skipToEnd();
    return "comment";
  }
  if (stream.match(/^%.*/)) return "comment";
  if (stream.match(/^0'.|^\d+(\.\d+)?/)) return "number";
  if (stream.match(/^"(\\.|[^"])*"?|^'(\\.|[^'])*'?/)) return "string";
  if (stream.match(/^(:-|\?-|:=|-->|\\\+|\\[a-zA-Z]+|(in|is|mod)\b|[!$])/)) return "keyword";
  if (stream.match(/^\p{L}[\p{L}\d_]*(?=\()/u)) return "variableName.function";
  if (stream.match(/^[\p{Lu}_][\p{L}\d_]*/u)) return "typeName";
  if (!stream.match(/^\p{L}[\p{L}\d_]*/u)) stream.next();
  return null;
}

export const language: Extension = [
  StreamLanguage.define<State>({
    startState: () => ({ isInComment: false }),
    token,
    languageData: { commentTokens: { line: "%" } },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, class: "token-comment" },
      { tag: tags.number, class: "token-number" },
      { tag: tags.string, class: "token-string" },
      { tag: tags.keyword, class: "token-keyword" },
      { tag: tags.function(tags.variableName), class: "token-call" },
      { tag: tags.typeName, class: "token-variable" },
    ]),
  ),
];
