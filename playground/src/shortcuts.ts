import { restart, step, togglePlaying } from "./play/player";

const ACTIONS = new Map<string, () => void>([
  ["k", togglePlaying],
  [" ", togglePlaying],
  [".", () => step("second", 1)],
  [",", () => step("second", -1)],
  [">", () => step("tick", 1)],
  ["<", () => step("tick", -1)],
  ["r", restart],
]);

/** Keys that drive time, wherever they are not being typed into something, until `signal` ends it. */
export function listenForShortcuts(signal: AbortSignal): void {
  addEventListener(
    "keydown",
    (event) => {
      const target = event.target instanceof Element ? event.target : document.body;
      const isTyping = target.closest("input:not([type=range]), select, .cm-editor, dialog");
      const isPressing = event.key === " " && target.closest("button, summary, [role=button]");
      const action = ACTIONS.get(event.key);
      if (!action || isTyping || isPressing || event.ctrlKey || event.metaKey || event.altKey)
        return;
      event.preventDefault();
      action();
    },
    { signal },
  );
}
