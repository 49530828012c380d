import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "#8590a3", fontStyle: "italic" },
  { tag: tags.string, color: "#9fd8a8" },
  { tag: tags.number, color: "#f2b950" },
  { tag: [tags.atom, tags.bool], color: "#c9a2ff" },
  { tag: tags.propertyName, color: "#8fc9f0" },
]);

const theme = EditorView.theme(
  {
    "&": { height: "100%", fontSize: "12.5px" },
    "&.cm-focused": { outline: "1px solid var(--accent)", outlineOffset: "-1px" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
    ".cm-content": { caretColor: "var(--accent)" },
    ".cm-lineWrapping .cm-line": { paddingLeft: "4.5ch", textIndent: "-4ch" },
    ".cm-gutter-lint": { width: "1.1em" },
    ".cm-gutters": { background: "var(--panel)", color: "#737e91", border: "none" },
    ".cm-tooltip, .cm-panels": { background: "var(--raised)", color: "var(--text)" },
    ".cm-playing": { background: "#63c7f21f" },
  },
  { dark: true },
);

/** Marks the line of the step that the script has reached, or none. */
export const markStep = StateEffect.define<number | undefined>();

const stepLine = StateField.define({
  create: () => Decoration.none,
  update(marks, change) {
    const effect = change.effects.find((it) => it.is(markStep));
    if (!effect) return marks.map(change.changes);
    const [line, { doc }] = [effect.value, change.state];
    if (line === undefined || line > doc.lines) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "cm-playing" }).range(doc.line(line).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Tab is left unbound, so that the keyboard can leave the editor. */
export function extensionsFor(path: string): Extension {
  const language = /\.jsonc?$/i.test(path) ? json : /\.toml$/i.test(path) ? toml : undefined;
  return [
    lineNumbers(),
    lintGutter(),
    history(),
    bracketMatching(),
    highlightSpecialChars(),
    language ? [StreamLanguage.define(language), EditorView.lineWrapping] : [],
    syntaxHighlighting(colours),
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
    EditorView.contentAttributes.of({ "aria-label": `Contents of ${path}` }),
    stepLine,
    theme,
  ];
}
