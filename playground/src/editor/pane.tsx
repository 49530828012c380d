import { computed, effect } from "@preact/signals";
import type { Diagnostic } from "haulcraft";
import { useLayoutEffect, useRef } from "preact/hooks";

import { counted, sentence } from "../format";
import { failures, stepsDone } from "../play/player";
import { diagnostics, loaded } from "../project/checking";
import { normal } from "../project/project";
import { edit, openPath, project } from "../project/workspace";
import { Tabs } from "../tabs";
import { Editor } from "./editor";

const MOST_LISTED = 100;

export const problems = computed(() => [...diagnostics.value, ...failures.value]);
const projectId = computed(() => project.value.id);

/** The library gives a path as its includer wrote it, which may have `.` and `..` in it. */
const fileOf = (place: { file: string }) => normal(place.file);

function follow(editor: Editor): (() => void)[] {
  return [
    effect(() => {
      const [{ id, files }, path] = [project.value, openPath.value];
      editor.show(id, path, files.get(path) ?? "");
    }),
    effect(() => {
      const [, path] = [projectId.value, openPath.value];
      editor.underline(problems.value.filter((it) => fileOf(it) === path));
    }),
    effect(() => {
      const step = loaded.value?.steps[stepsDone.value];
      editor.markStep(step && fileOf(step) === openPath.value ? step.line : undefined);
    }),
  ];
}

export function EditorPane() {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor>(null);
  useLayoutEffect(() => {
    const made = new Editor(parent.current!, (text) =>
      queueMicrotask(() => edit(openPath.value, text)),
    );
    editor.current = made;
    const stops = follow(made);
    return () => {
      stops.forEach((stop) => stop());
      made.destroy();
    };
  }, []);
  function goTo(problem: Diagnostic) {
    if (!project.value.files.has(fileOf(problem))) return;
    openPath.value = fileOf(problem);
    editor.current?.goTo(problem);
  }
  return (
    <>
      <div class="bar">
        <Tabs
          label="Files"
          tabs={[...project.value.files.keys()]}
          chosen={openPath.value}
          onChoose={(path) => (openPath.value = path)}
        />
      </div>
      <div class="editor" ref={parent} />
      <Problems onChoose={goTo} />
    </>
  );
}

function Problems({ onChoose }: { onChoose: (problem: Diagnostic) => void }) {
  const all = problems.value;
  const errors = all.filter((it) => it.severity === "error").length;
  const warnings = all.filter((it) => it.severity === "warning").length;
  const counts = [errors && counted(errors, "error"), warnings && counted(warnings, "warning")];
  return (
    <section class="problems" aria-label="Problems">
      <h2 class={errors ? "error" : warnings ? "warning" : "fine"} aria-live="polite">
        {counts.filter(Boolean).join(", ") || "No problems"}
      </h2>
      <ul>
        {all.slice(0, MOST_LISTED).map((problem, index) => (
          <li key={index}>
            <button class={problem.severity} onClick={() => onChoose(problem)}>
              <code>{`${problem.file}:${problem.cell ?? problem.line}`}</code>{" "}
              {sentence(problem.message)}
              {problem.help && <em>{sentence(problem.help)}</em>}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
