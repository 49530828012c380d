import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Diagnostic, Location } from "haulcraft";

import { isBytes } from "../project/bytes";
import { extensionsFor, markStep } from "./extensions";

const KEPT_AS_SAVED =
  "This file is read just as it was saved. Change it in your spreadsheet program, and open it again.";

/** The library counts columns in code points, and the editor in UTF-16 units. */
function offset(doc: Text, line: number, column: number): number {
  if (line > doc.lines) return doc.length;
  const { from, text } = doc.line(Math.max(line, 1));
  return (
    from +
    Array.from(text)
      .slice(0, column - 1)
      .join("").length
  );
}

/** Shows one file at a time, and keeps each one's cursor and undo history. */
export class Editor {
  readonly #view: EditorView;
  readonly #onEdit: (text: string) => void;
  readonly #states = new Map<string, EditorState>();
  #key = "";

  constructor(parent: Element, onEdit: (text: string) => void) {
    this.#view = new EditorView({ parent });
    this.#onEdit = onEdit;
  }

  show(project: string, path: string, text: string): void {
    const key = `${project}\n${path}`;
    const isAnother = key !== this.#key;
    this.#states.set(this.#key, this.#view.state);
    this.#key = key;
    const known = this.#states.get(key);
    const state = known?.doc.toString() === text ? known : this.#fresh(path, text);
    if (state !== this.#view.state) this.#view.setState(state);
    // The view would stay scrolled as it was for the last file.
    if (isAnother) {
      const effects = EditorView.scrollIntoView(state.selection.main.head, { y: "center" });
      this.#view.dispatch({ effects });
    }
  }

  #fresh(path: string, doc: string): EditorState {
    if (isBytes(doc)) {
      const extensions = [extensionsFor(""), EditorState.readOnly.of(true)];
      return EditorState.create({ doc: KEPT_AS_SAVED, extensions });
    }
    const listener = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) this.#onEdit(state.doc.toString());
    });
    return EditorState.create({ doc, extensions: [extensionsFor(path), listener] });
  }

  underline(diagnostics: readonly Diagnostic[]): void {
    const { state } = this.#view;
    // What stands in for a file has none of its places.
    const placed = state.readOnly ? [] : diagnostics;
    const marks = placed.map((it) => ({
      from: offset(state.doc, it.line, it.column),
      to: offset(state.doc, it.end_line, it.end_column),
      severity: it.severity === "note" ? ("info" as const) : it.severity,
      message: it.help ? `${it.message}\n${it.help}` : it.message,
    }));
    this.#view.dispatch(setDiagnostics(state, marks));
  }

  markStep(line: number | undefined): void {
    this.#view.dispatch({ effects: markStep.of(line) });
  }

  goTo({ line, column }: Location): void {
    const anchor = offset(this.#view.state.doc, line, column);
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.#view.dispatch({ selection: { anchor }, effects });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }
}
