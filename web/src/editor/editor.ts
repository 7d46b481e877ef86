// The text editor of one cell.

import {
  acceptCompletion,
  closeCompletion,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, insertNewlineKeepIndent } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { Compartment, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import type { Remark } from "../engine/protocol";
import { VERBATIM } from "../ui/controls";
import { hints, type Vocabulary } from "./hints";
import { language } from "./language";

export interface EditorOwner {
  vocabulary: Vocabulary;
  runsOnEnter: () => boolean;
  run: () => void;
  edited: (text: string) => void;
  leave: (direction: -1 | 1) => boolean;
}

/** Whether the text plainly goes on: after a comma, a neck or an opening bracket, or as the top of two rows. */
function isUnfinished(text: string): boolean {
  return /(,|:-|:=|->|[([{]|\\\\)[ \t]*$/.test(text) || /^\d+( +\d+)+ *$/.test(text);
}

function keys(owner: EditorOwner): Extension {
  const run = (view: EditorView): boolean => {
    closeCompletion(view);
    owner.run();
    return true;
  };
  const leave = (view: EditorView, direction: -1 | 1): boolean => {
    const { main } = view.state.selection;
    const top = (position: number): number | undefined => view.coordsAtPos(position)?.top;
    const isAtEdge = top(main.head) === top(direction < 0 ? 0 : view.state.doc.length);
    return main.empty && isAtEdge && owner.leave(direction);
  };
  const enter = (view: EditorView): boolean => {
    const { head } = view.state.selection.main;
    const goesOn = head === view.state.doc.lineAt(head).to && isUnfinished(view.state.sliceDoc(0, head));
    return owner.runsOnEnter() && !goesOn ? run(view) : insertNewlineKeepIndent(view);
  };
  // With no list open, Tab moves on, so that the editor is no trap.
  const tab = (view: EditorView): boolean =>
    (selectedCompletion(view.state) !== null || moveCompletionSelection(true)(view)) && acceptCompletion(view);
  return keymap.of([
    { key: "Enter", run: enter, shift: run },
    { key: "Mod-Enter", run },
    { key: "Alt-Enter", run: insertNewlineKeepIndent },
    { key: "Tab", run: tab },
    { key: "ArrowUp", run: (view) => leave(view, -1) },
    { key: "ArrowDown", run: (view) => leave(view, 1) },
    ...defaultKeymap,
    ...historyKeymap,
  ]);
}

export class Editor {
  private readonly view: EditorView;
  private readonly labels = new Compartment();
  private label = "";

  constructor(text: string, owner: EditorOwner) {
    this.view = new EditorView({
      doc: text,
      extensions: [
        history(),
        language,
        bracketMatching(),
        hints(owner.vocabulary),
        keys(owner),
        this.labels.of([]),
        EditorView.lineWrapping,
        EditorView.updateListener.of((update) => {
          if (update.docChanged) owner.edited(update.state.doc.toString());
        }),
      ],
    });
  }

  get element(): HTMLElement {
    return this.view.dom;
  }

  /** As the editor holds it, with one kind of line end. */
  get text(): string {
    return this.view.state.doc.toString();
  }

  set text(insert: string) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
  }

  describe(label: string, prompt: string, hasLineNumbers: boolean): void {
    if (label === this.label) return;
    this.label = label;
    const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0", ...VERBATIM });
    this.view.dispatch({
      effects: this.labels.reconfigure([attributes, placeholder(prompt), hasLineNumbers ? lineNumbers() : []]),
    });
  }

  underline(remarks: Remark[]): void {
    const diagnostics = remarks.flatMap(({ level, message, span }): Diagnostic[] =>
      span ? [{ from: span[0], to: span[1], message, severity: level === "error" ? "error" : "warning" }] : [],
    );
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  focus(): void {
    this.view.focus();
    this.view.dispatch({ selection: { anchor: this.view.state.doc.length }, scrollIntoView: true });
  }

  destroy(): void {
    this.view.destroy();
  }
}
